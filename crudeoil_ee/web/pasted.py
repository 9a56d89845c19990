"""What the server's page shows of a pasted article."""

from html import escape

from crudeoil_ee.document import Document
from crudeoil_ee.values.mentions import day_of
from crudeoil_ee.web.article import MarkedArticle


def pasted_html(document: Document, min_confidence: float) -> str:
    remarks = [_dating(document)]
    if min_confidence:
        remarks.append(f"This server leaves out events with a confidence below {min_confidence:g}.")
    if document.skipped:
        remarks.append("Hatched text is in another language, and was not read.")
    items = "".join(f"<li>{escape(remark)}</li>" for remark in remarks)
    return f'<ul id="remarks">{items}</ul>{MarkedArticle(document).html()}'


def _dating(document: Document) -> str:
    if day := day_of(document.published):
        return f"Dates are worked out from {day:%A} {day.day} {day:%B %Y}."
    return "No date was given, so “Tuesday” or “last week” has no value. Fill in Published."
