#!/usr/bin/env python
"""Counts how many of CrudeOilNews's labelled entities get a value, by entity type."""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from crudeoil_ee.corpora.crudeoilnews import CrudeOilNews
from crudeoil_ee.document import Document, Entity
from crudeoil_ee.values import add_values
from crudeoil_ee.values.families import FAMILIES, family

TYPES = (
    "PRICE_UNIT",
    "QUANTITY",
    "PRODUCTION_UNIT",
    "MONEY",
    "PERCENT",
    "NUMBER",
    "DATE",
    "COUNTRY",
    "NATIONALITY",
    "COMMODITY",
)
Mention = tuple[Document, Entity]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds annotations/")
    parser.add_argument("--splits", nargs="+", default=["train", "dev", "entities_only"])
    parser.add_argument(
        "--published", default="2018-08-15", help="the day assumed for an article that has none"
    )
    parser.add_argument("--sample", type=int, help="list this many random values, to be checked")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", choices=TYPES, help="list this type's spans without a value")
    arguments = parser.parse_args()

    corpus = CrudeOilNews(arguments.corpus)
    documents = [document for split in arguments.splits for document in corpus.split(split)]
    for document in documents:
        document.published = document.published or arguments.published
        add_values(document)
    mentions = [(d, entity) for d in documents for entity in d.entities if entity.type in TYPES]

    if arguments.sample:
        valued = [mention for mention in mentions if mention[1].value]
        print_in_context(random.Random(arguments.seed).sample(valued, arguments.sample))
    elif arguments.misses:
        print_in_context(
            [(d, e) for d, e in mentions if e.type == arguments.misses and not e.value]
        )
    else:
        print_coverage([entity for _, entity in mentions])
        families = Counter(family(event) for document in documents for event in document.events)
        print("\nEvents by family:", ", ".join(f"{name} {families[name]:,}" for name in FAMILIES))


def print_coverage(entities: list[Entity]) -> None:
    print("| entity type | spans | with a value | with a unit |\n|---|--:|--:|--:|")
    for kind in TYPES:
        values = [entity.value or {} for entity in entities if entity.type == kind]
        if values:
            valued = sum(map(bool, values)) / len(values)
            with_unit = sum(bool(value.get("unit")) for value in values) / len(values)
            units = f"{with_unit:.1%}" if any("unit" in value for value in values) else ""
            print(f"| `{kind}` | {len(values):,} | {valued:.1%} | {units} |")


def print_in_context(mentions: list[Mention]) -> None:
    for document, entity in mentions:
        before = document.text[max(0, entity.start - 40) : entity.start]
        after = document.text[entity.end : entity.end + 25]
        context = " ".join(f"{before}[{entity.text}]{after}".split())
        print(entity.type, context, json.dumps(entity.value), sep="\t")


if __name__ == "__main__":
    main()
