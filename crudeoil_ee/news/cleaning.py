"""Mends what scraping and saving do to text. Clean text comes back unchanged."""

import re

from crudeoil_ee.errors import UserError

# Text without any of these needs no mending, and so no library is imported for it.
_SUSPECT = re.compile(r"[^\t\n\r\f -~\xa0‘’“”–—…€£]|&#?\w+;")
_INVISIBLE = re.compile(
    "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]"
    # Emoji and some scripts need the joiners.
    "|(?<![\u0250-\U0010ffff])[\u200c\u200d]+"
)
_UNDECODED = re.compile("[\udc80-\udcff]")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_ESCAPED_AT_MOST = 3  # times over, as in "&amp;lt;p&amp;gt;"


def cleaned(text: str) -> str:
    """Without tags, entities, mis-decoded UTF-8, colour codes and invisible characters."""
    text = whole_characters(text).replace("_x000D_", "")  # a carriage return, as Excel escapes it
    for _ in range(_ESCAPED_AT_MOST):
        # Characters first: the HTML parser would take the "\xa0" of a mis-decoded "à" for a space.
        mended = _without_tags(_mended(text, entities=False))
        mended = _mended(mended, entities=True)
        if mended == text:
            break
        text = mended
    return text


def with_its_own_characters(text: str) -> str:
    """For ids and carried cells, in which only mis-decoded UTF-8 is mended."""
    text = whole_characters(text)
    if text.isascii() or not _SUSPECT.search(text):
        return text
    import ftfy

    return ftfy.fix_encoding(text)


def whole_characters(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        if _UNDECODED.search(text):
            raise UserError(
                "it has bytes that are not valid text; mend them, or name their --encoding"
            ) from None
        # JSON that was cut in the middle of an emoji.
        return _HALF_CHARACTER.sub("\ufffd", text)
    return text


def _without_tags(text: str) -> str:
    if "<" not in text or ">" not in text:
        return text
    from crudeoil_ee.news.markup import without_tags

    return without_tags(text)


def _mended(text: str, *, entities: bool) -> str:
    if (entities and "&" not in text) or not _SUSPECT.search(text):
        return text
    import ftfy

    if entities:
        return ftfy.fixes.unescape_html(re.sub(r"&(nbsp|#160|#x[aA]0);", " ", text))
    text = ftfy.fix_text(
        text.replace("\v", "\n"),  # Word's line break, which ftfy would drop
        unescape_html=False,
        fix_character_width=False,
        uncurl_quotes=False,
        fix_line_breaks=False,
        normalization=None,
    )
    return _INVISIBLE.sub("", text)
