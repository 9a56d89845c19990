"""Refuses a file that is partly UTF-8, since any one encoding would garble some of it."""

import re

from crudeoil_ee.errors import UserError

# Accented letters, punctuation, emoji, and words of other scripts. Not every valid sequence: the
# "É’" of "NESTLÉ’S" in Windows-1252 is one.
_UTF8 = re.compile(
    rb"[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}|\xef[\xbb-\xbf][\x80-\xbf]|\xf0\x9f"
    rb"|(?:[\xc6-\xed][\x80-\xbf]{1,2}){2}"
)


def refuse_utf8_in(part: bytes, head: bytes) -> None:
    """Raises if `part` holds UTF-8, although `head`, the start of its file, is not UTF-8."""
    if part.isascii() or not _UTF8.search(part):
        return
    try:
        head.decode()
    except UnicodeDecodeError as error:
        line = len(head[: error.start + 1].splitlines())
        raise UserError(
            f"it holds UTF-8, but line {line} has a byte that is not (0x{head[error.start]:02X}): "
            "mend that, or choose with --encoding utf-8 or --encoding windows-1252"
        ) from None
