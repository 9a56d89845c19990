"""Puts the report's data into its page.

Each piece of data is gzipped JSON in base64, which is small and cannot close the element that
holds it. The browser unpacks the events at once, and every other piece when it is first needed.
"""

import gzip
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PureWindowsPath

import orjson

from crudeoil_ee.document import Document
from crudeoil_ee.values.families import FAMILIES
from crudeoil_ee.web.article import MarkedArticle
from crudeoil_ee.web.assets import page
from crudeoil_ee.web.report.downloads import event_table
from crudeoil_ee.web.report.events import article_columns, event_columns
from crudeoil_ee.web.report.limit import check_size
from crudeoil_ee.web.report.market import Market

_BLOCK_ARTICLES = 32
_PARTS = (
    *("days.js", "data.js", "address.js", "search.js", "filters.js", "download.js"),
    *("cells.js", "table.js", "reader.js", "timeline.js", "events.js"),
    *("merged.js", "chart.js", "series.js", "incidents.js"),
    *("timeline.css", "table.css", "market.css", "print.css"),
)


class Report:
    """`min_confidence` is the threshold that the documents' events have passed, which the page
    states. `keep` names the keys of `Document.meta` that its CSV carries, or is True for all."""

    def __init__(
        self,
        documents: Iterable[Document],
        *,
        title: str = "News events",
        min_confidence: float = 0.0,
        keep: Iterable[str] | bool = (),
    ) -> None:
        self._title, self._min_confidence, self._keep = title, min_confidence, keep
        self._articles: list[Document] = []
        self.documents = self.events = self._partly_read = 0
        for document in documents:
            self.documents += 1
            self.events += len(document.events)
            check_size(self.events)
            self._partly_read += bool(document.skipped)
            if document.events:  # No row leads to the others.
                # A report is passed around, and the author's folders are nobody else's business.
                file = PureWindowsPath(document.source or "").name
                self._articles.append(replace(document, source=file or None))

    def html(self) -> str:
        data = "\n".join(
            f'<script type="application/gzip" id="{name}">{_compressed(piece)}</script>'
            for name, piece in self._pieces()
        )
        return page("report", title=self._title, parts=_PARTS, data=data)

    def _pieces(self) -> Iterator[tuple[str, object]]:
        table = event_table(self._articles, self._keep)
        index = {
            "documents": self.documents,
            "partlyRead": self._partly_read,
            "minConfidence": self._min_confidence,
            "families": FAMILIES,
            "blockSize": _BLOCK_ARTICLES,
            "csvHeader": table.header(),
            "articles": article_columns(self._articles),
            "rows": event_columns(self._articles),
        }
        yield "index", index
        market = Market(self._articles)
        yield "series-data", market.series()
        yield "incidents-data", market.incidents()
        for number, start in enumerate(range(0, len(self._articles), _BLOCK_ARTICLES)):
            block = self._articles[start : start + _BLOCK_ARTICLES]
            yield f"articles-{number}", [MarkedArticle(document).html() for document in block]
            yield f"csv-{number}", [table.lines(document) for document in block]


def _compressed(data: object) -> str:
    return b64encode(gzip.compress(orjson.dumps(data), compresslevel=6, mtime=0)).decode()
