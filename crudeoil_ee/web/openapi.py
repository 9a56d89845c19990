"""Adds to the API's description what only the loaded model knows: its labels, and its answers."""

from functools import cache
from typing import Any

import orjson
from fastapi import FastAPI

from crudeoil_ee.event_types import MEASURES, STATUSES
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.values.commodities import COMMODITY_NAMES
from crudeoil_ee.web.messages import read_request

_SHAPES = (
    '{"amount": 71.2, "unit": "USD/bbl"}',
    '{"from": "2024-10-07", "to": "2024-10-13"}',
    '{"id": "BRENT"}',
)
_EXAMPLES: dict[str, Any] = {
    "One article": {
        "id": "a1",
        "published": "2024-10-16",
        "title": "Oil climbs as U.S. crude stocks shrink",
        "text": "U.S. crude stocks fell by 5.3 million barrels last week, the EIA said.",
    },
    "A list": [
        {"published": "2024-10-15", "text": "Brent settled at $74.25 a barrel on Tuesday."},
        {"text": "A fire shut the 180,000 bpd Kestrel Bay refinery in Canada."},
    ],
}


def complete_openapi(app: FastAPI, extractor: Extractor) -> None:
    derive = app.openapi

    # At the first request for it, so that starting the server does not wait for the examples.
    @cache
    def openapi() -> dict[str, Any]:
        description = derive()
        description["info"]["description"] = _overview(extractor)
        _list_labels(description["components"]["schemas"], extractor)
        _add_examples(description["paths"]["/extract"]["post"], extractor)
        return description

    app.openapi = openapi  # type: ignore[method-assign]


def _overview(extractor: Extractor) -> str:
    """The schemas hold the same, but several clicks deep."""
    lists = {
        "Event types": extractor.schema.event_types,
        "Roles": extractor.schema.roles,
        "Statuses": STATUSES,
        "Measures": MEASURES,
        "Shapes of a value": _SHAPES,
    }
    return "\n\n".join(
        f"**{name}:** {' '.join(f'`{label}`' for label in labels)}"
        for name, labels in lists.items()
    )


def _list_labels(models: dict[str, Any], extractor: Extractor) -> None:
    schema = extractor.schema
    for model, field, labels in (
        ("Event", "type", schema.event_types),
        ("Event", "commodity", (*COMMODITY_NAMES, None)),
        ("Entity", "type", schema.entity_types),
        ("Argument", "type", schema.entity_types),
        ("Argument", "role", schema.roles),
    ):
        if labels:
            models[model]["properties"][field]["enum"] = list(labels)


def _add_examples(operation: dict[str, Any], extractor: Extractor) -> None:
    requests, answers = {}, {}
    for name, body in _EXAMPLES.items():
        articles, many = read_request(orjson.dumps(body))
        documents = [article.document() for article in articles]
        found = [document.to_dict() for document in extractor.pipe(documents)]
        requests[name], answers[name] = {"value": body}, {"value": found if many else found[0]}
    operation["requestBody"]["content"]["application/json"]["examples"] = requests
    operation["responses"]["200"]["content"]["application/json"]["examples"] = answers
