#!/usr/bin/env python
"""Compares the project's JSON streaming, language check and date reading with libraries.

First: pip install dateparser ijson lingua-language-detector py3langid
"""

import argparse
import io
import json
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from crudeoil_ee.document import Document
from crudeoil_ee.news import ReadOptions, read_news
from crudeoil_ee.news.dates import read_date
from crudeoil_ee.news.formats.json_stream import JsonStream
from crudeoil_ee.text.language import uncovered

# What Python's and pandas's writers, Windows and hand edits leave in JSON.
LOOSE_JSON = [b'[{"a": NaN}]', b'[{"a": 1},]', b'[{"a": "x\ny"}]', b'\xef\xbb\xbf[{"a": 1}]']
FOREIGN = ["Petróleo sube 2%", "Ölpreis fällt", "LE PÉTROLE RECULE", "油价大跌", "Нефть дорожает"]
FOREIGN += ["De olieprijs is gedaald", "Il petrolio è sceso", "Harga minyak turun"]
MOMENT = datetime.fromisoformat("2019-07-08T14:00-04:00")
SPELLINGS = ["2:00 PM ET", "1:00 PM CT", "11:00 AM PT", "2:00  PM EDT", "2.00pm (EDT)", "19:00 BST"]
SPELLINGS += ["14:00 America/New_York", "21:00 MSK", "2:00 PM EDT | Updated Jul 9, 2019 9:00 AM"]


def timed(function: Callable[[Any], Any], items: Sequence[Any]) -> tuple[list[Any], float]:
    """The results, with None for a failure, and the CPU time."""
    start, results = time.process_time(), []
    for item in items:
        try:
            results.append(function(item))
        except Exception:
            results.append(None)
    return results, time.process_time() - start


def compare(
    job: str,
    ways: dict[str, Callable[[Any], Any]],
    load: Sequence[Any],
    verdict: Callable[..., str],
) -> None:
    """The first way is the project's own. `load` is timed after `verdict` has warmed it up."""
    own = None
    for name, way in ways.items():
        said, seconds = verdict(way), timed(way, load)[1]
        own = own or seconds
        print(f"| {job} | {name} | {seconds / own:.1f} | {said} |")


def compare_json(documents: list[Document]) -> None:
    import ijson

    def own(content: bytes) -> list[Any]:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig")
        return list(JsonStream(text, ReadOptions()).values())

    def verdict(way: Callable[[bytes], Any]) -> str:
        return f"reads {sum(map(bool, timed(way, LOOSE_JSON)[0]))} of {len(LOOSE_JSON)} loose forms"

    array = json.dumps([{"id": item.id, "text": item.text} for item in documents]).encode()
    ways = {"own": own, "ijson": lambda content: list(ijson.items(content, "item"))}
    compare("JSON array", ways, [array] * 3, verdict)


def compare_languages(documents: list[Document]) -> None:
    from lingua import IsoCode639_1, Language, LanguageDetectorBuilder
    from py3langid import classify

    codes = "EN ES FR DE PT NL IT ID TR PL NB RU AR ZH JA KO".split()  # noqa: SIM905
    builder = LanguageDetectorBuilder.from_iso_codes_639_1(
        *(getattr(IsoCode639_1, c) for c in codes)
    )
    lingua = builder.with_minimum_relative_distance(0.25).build()
    headlines = sorted({item.text.partition("\n")[0][:200] for item in documents})[::3]

    def verdict(way: Callable[[str], bool]) -> str:
        english, foreign = sum(map(way, headlines)), sum(map(way, FOREIGN))
        return (
            f"skips {english} of {len(headlines):,} English headlines, "
            f"and {foreign} of {len(FOREIGN)} others"
        )

    ways = {
        "own": lambda text: uncovered(text, [(0, len(text))], "en")[0],
        "py3langid": lambda text: classify(text)[0] != "en",
        "lingua": lambda text: lingua.detect_language_of(text) not in (None, Language.ENGLISH),
    }
    compare("language", ways, headlines, verdict)


def compare_dates() -> None:
    import dateparser

    def verdict(way: Callable[[str], Any]) -> str:
        moments = timed(way, [f"Jul 8, 2019 {clock}" for clock in SPELLINGS])[0]
        right, absent = moments.count(MOMENT), moments.count(None)
        return f"{right} times right, {len(moments) - right - absent} wrong, {absent} not read"

    ways = {
        "own": lambda text: datetime.fromisoformat(read_date(text) or ""),
        "dateparser": lambda text: dateparser.parse(text, languages=["en"]),
    }
    load = [
        f"Jan {day}, 2019 4:{minute} PM EST" for day in range(1, 29) for minute in range(10, 30)
    ]
    compare("dates", ways, load, verdict)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", help="a folder of English news")
    items = read_news([parser.parse_args().news], notify=lambda remark: None)
    documents = [item for item in items if isinstance(item, Document)]
    print("| job | code | CPU time | result |\n|---|---|---|---|")
    compare_json(documents)
    compare_languages(documents)
    compare_dates()


if __name__ == "__main__":
    main()
