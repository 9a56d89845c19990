"""Reads Word documents."""

import re
import zipfile
from collections.abc import Iterator

from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.layouts import articles_in
from crudeoil_ee.news.limits import MAX_RECORD
from crudeoil_ee.news.markup import Element
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record
from crudeoil_ee.news.source import Source

_TEXT_PART = re.compile(r"word/document\d*\.xml")
_DAMAGE = (zipfile.BadZipFile, RuntimeError, etree.Error, KeyError)
# A text box is stored twice, and so is text that a tracked change has moved.
_COPIES = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    qn("w:moveFrom"),
)


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    try:
        with zipfile.ZipFile(source.path) as archive:
            source.unpacking.count_zip(archive)
            # Not `docx.Document`, which spends most of its time on the styles.
            name = next(filter(_TEXT_PART.fullmatch, archive.namelist()), "word/document.xml")
            if archive.getinfo(name).file_size > MAX_RECORD:
                raise UserError(f"its text and markup are past the limit of {MAX_RECORD:,} bytes")
            body = parse_xml(archive.read(name))
    except _DAMAGE as error:
        raise UserError(
            f"not a Word document that can be read ({error}); save it as .docx, with no password"
        ) from error
    etree.strip_elements(body, *_COPIES, qn("w:del"))
    # Not `document.paragraphs`, which leaves out tables, text boxes and tracked insertions.
    texts = filter(None, map(_text, body.iter(qn("w:p"))))
    return articles_in("\n\n".join(texts), source, options)


def _text(paragraph: Element) -> str:
    runs = paragraph.iter(qn("w:r"))
    own = (run for run in runs if next(run.iterancestors(qn("w:p"))) is paragraph)
    return "".join(run.text for run in own).strip()
