"""Reads RTF."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.layouts import articles_in
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item
from crudeoil_ee.news.source import Source


def read(source: Source, options: ReadOptions) -> Iterator[Item]:
    content = source.whole().decode("latin-1")  # RTF escapes what is not ASCII
    # Or striprtf would end a paragraph with a mere line end, a cell with a bar, and a link with
    # its address.
    content = re.sub(r"(?<!\\)\\(?:(?:par|cell)(?![a-z]) ?|\r?\n)", r"\\par\\par ", content)
    content = content.replace("\\field{", "\\field {")
    try:
        text = rtf_to_text(content, errors="replace")
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise UserError(f"not an RTF file that can be read ({error})") from error
    # RTF writes a character beyond U+FFFF as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    yield from articles_in(re.sub(r"\n\s*\n", "\n\n", text).strip(), source, options)
    if not content.rstrip("\0 \r\n").endswith("}"):
        yield source.refuse(None, "the file is cut short")
