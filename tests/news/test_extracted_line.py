import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted_line import parse_document

LINE = (Path(__file__).parents[2] / "fixtures/stored/format1/events.jsonl").read_bytes()


def edited(path, value):
    record = json.loads(LINE)
    *steps, key = (int(step) if step.isdigit() else step for step in path.split("."))
    reduce(getitem, steps, record)[key] = value
    return json.dumps(record)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("published", 20241015),
        ("source", ["a"]),
        ("meta", "desk"),
        ("layers", ["words"]),
        ("events.0.type", None),
        ("events.0.confidence", "0.9"),
        ("events.0.polarity", "negative"),
        ("events.0.arguments.0.role", 1),
        ("entities.0.value", "BRENT"),
        ("entities.0.value", {"amount": "2", "unit": "%"}),
        ("entities.0.value", {"amount": 2}),
        ("entities.0.value", {"amount": 2, "unit": None, "low": 1}),
        ("entities.0.value", {"amount": 2, "unit": None, "bound": "over"}),
        ("entities.0.value", {"from": "2024-10-15", "to": "soon"}),
    ],
)
def test_a_field_of_the_wrong_kind_is_named(path, value):
    with pytest.raises(UserError, match=f'"{path.rpartition(".")[2]}" cannot be'):
        parse_document(edited(path, value))


def test_a_number_is_an_id_and_unknown_keys_are_passed_over():
    assert parse_document(edited("id", 7)).id == 7
    assert parse_document(edited("events.0.note", [1])) == parse_document(LINE)
