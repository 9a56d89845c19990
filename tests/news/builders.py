"""Saves paragraphs in each format that holds running text."""

import io
import textwrap
from html import escape

import docx


def as_text(paragraphs):
    return "\r\n\r\n".join(paragraphs).encode("utf-8-sig")


def as_html(paragraphs):
    return "".join(f"<div>{escape(text)}</div>" for text in paragraphs).encode()


def as_rtf(paragraphs):
    return ("{\\rtf1\\ansi " + "".join(f"{text}\\par\n" for text in paragraphs) + "}").encode()


def as_word(paragraphs):
    document, file = docx.Document(), io.BytesIO()
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(file)
    return file.getvalue()


def as_pdf(paragraphs, *, lines_a_page=50):
    """Wrapped, and with a running head and a page number if there are several pages."""
    lines = [line for text in paragraphs for line in (*textwrap.wrap(text, 60), "")]
    pages = [lines[at : at + lines_a_page] for at in range(0, len(lines), lines_a_page)]
    streams = []
    for number, page in enumerate(pages, 1):
        placed = [(700 - 12 * row, line) for row, line in enumerate(page) if line]
        if len(pages) > 1:
            placed = [(770, "Desk clippings"), *placed, (20, f"Page {number} of {len(pages)}")]
        streams.append("".join(f"BT /F 10 Tf 72 {y} Td ({line}) Tj ET\n" for y, line in placed))
    return pdf_of(streams)


def pdf_of(streams):
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(streams)))
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(streams)}/Kids[{kids}]>>",
    ]
    for stream in streams:
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{font}{contents}>>")
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


SAVERS = {"a.txt": as_text, "a.rtf": as_rtf, "a.docx": as_word, "a.pdf": as_pdf, "a.doc": as_rtf}
