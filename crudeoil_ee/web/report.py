"""The report: one HTML file that holds its events, articles, styles and script.

Its data is gzipped JSON in base64, which is small and cannot close the element that holds it.
Articles are packed in blocks, and the browser unpacks one only when a row leads to it.
"""

import gzip
from base64 import b64encode
from collections.abc import Iterable
from pathlib import PureWindowsPath
from typing import Any

import orjson

from crudeoil_ee.document import Document, Event
from crudeoil_ee.errors import UserError
from crudeoil_ee.market.signals.columns import way
from crudeoil_ee.values.families import FAMILIES, commodities, countries, family, signed_change
from crudeoil_ee.web.article import MarkedArticle
from crudeoil_ee.web.assets import page
from crudeoil_ee.web.wording import event_name, headline_end, notes, plain, value_text

# Browsers cap a string at 2**29 characters, and the table is unpacked as one.
MAX_EVENTS = 500_000

_BLOCK_ARTICLES = 32
_CONTEXT = 200


class Report:
    """Takes documents one by one, and keeps only what the page needs of them."""

    def __init__(self, documents: Iterable[Document] = (), *, title: str = "News events") -> None:
        self._title = title
        self._articles: list[dict[str, Any]] = []
        self._rows: list[dict[str, Any]] = []
        self._blocks: list[str] = []
        self._unpacked: list[str] = []
        self.documents = 0
        self._partly_read = 0
        for document in documents:
            self.add(document)

    @property
    def events(self) -> int:
        return len(self._rows)

    def add(self, document: Document) -> None:
        if self.events + len(document.events) > MAX_EVENTS:
            raise UserError(
                f"a report holds up to {MAX_EVENTS:,} events: give it fewer files, or raise "
                "--min-confidence"
            )
        self.documents += 1
        self._partly_read += bool(document.skipped)
        if not document.events:
            return  # No row leads to it.
        self._rows += (
            {"article": len(self._articles), "number": number, **_row(document.text, event)}
            for number, event in enumerate(document.events)
        )
        self._articles.append(_about(document))
        self._unpacked.append(MarkedArticle(document).html())
        if len(self._unpacked) == _BLOCK_ARTICLES:
            self._blocks.append(_pack(self._unpacked))
            self._unpacked = []

    def html(self) -> str:
        index = {
            "documents": self.documents,
            "partlyRead": self._partly_read,
            "families": FAMILIES,
            "blockSize": _BLOCK_ARTICLES,
            "articles": self._articles,
            "rows": self._rows,
        }
        blocks = enumerate([*self._blocks, _pack(self._unpacked)])
        packed = {"index": _pack(index), **{f"block-{number}": data for number, data in blocks}}
        data = "\n".join(
            f'<script type="application/gzip" id="{name}">{data}</script>'
            for name, data in packed.items()
        )
        return page("report", title=self._title, scripts=["timeline.js", "table.js"], data=data)


def _about(document: Document) -> dict[str, Any]:
    return {
        "title": document.text[: headline_end(document)],
        "published": document.published,
        "id": document.id,
        # A report is passed around, and the author's folders are nobody else's business.
        "source": PureWindowsPath(document.source or "").name,
    }


def _row(text: str, event: Event) -> dict[str, Any]:
    trigger, sentence = event.trigger, event.sentence
    start = max(sentence.start, trigger.start - _CONTEXT)
    end = min(sentence.end, trigger.end + _CONTEXT)
    return {
        "type": plain(event.type),
        "name": event_name(event),
        "family": family(event),
        "way": way(event),
        "notes": notes(event),
        "factual": event.factual,
        "confidence": event.confidence,
        "commodities": commodities(event),
        "countries": countries(event),
        "change": value_text(signed_change(event), signed=True),
        "words": [
            "…" * (start > sentence.start) + text[start : trigger.start],
            trigger.text,
            text[trigger.end : end] + "…" * (end < sentence.end),
        ],
    }


def _pack(data: object) -> str:
    return b64encode(gzip.compress(orjson.dumps(data), compresslevel=6, mtime=0)).decode()
