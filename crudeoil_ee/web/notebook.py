"""A document's marked text in a notebook. It has no script, since notebooks may remove those."""

from crudeoil_ee.document import Document
from crudeoil_ee.web.article import MarkedArticle
from crudeoil_ee.web.assets import asset


def marked_html(document: Document) -> str:
    article = MarkedArticle(document)
    count = len(document.events)
    summary = f"<summary>{count:,} event{'s' * (count != 1)}</summary>"
    cards = f"<details>{summary}{article.cards()}</details>" if count else ""
    # MathJax would take the words between two prices for a formula.
    return (
        f"<style>{asset('article.css')}</style>"
        f'<div class="ee-notebook tex2jax_ignore mathjax_ignore">{article.text()}{cards}</div>'
    )
