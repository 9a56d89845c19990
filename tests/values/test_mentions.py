import pytest

from crudeoil_ee.document import Document, Entity
from crudeoil_ee.values import add_values


def test_entities_and_arguments_get_equal_but_separate_values(labelled):
    document = labelled(
        "[Brent ITEM] for [March CONTRACT_DATE:DATE] [fell *] to [$71.20 FINAL_VALUE:MONEY] a "
        "barrel in [London PLACE:LOCATION].",
        published="2024-10-15",
    )
    values = [entity.value for entity in document.entities]
    assert values == [
        {"id": "BRENT"},
        {"from": "2025-03-01", "to": "2025-03-31"},
        {"amount": 71.2, "unit": "USD/bbl"},
        None,
    ]
    arguments = document.events[0].arguments
    assert [argument.value for argument in arguments] == values
    assert arguments[0].value is not values[0]


@pytest.mark.parametrize(
    ("published", "day"),
    [("2024-10-15T23:30:00-05:00", "2024-10-15"), (None, None), ("soon", None)],
)
def test_the_day_is_the_writers_own(labelled, published, day):
    document = labelled("Oil [fell *] [today REFERENCE_POINT:DATE].", published=published)
    assert document.entities[0].value == (day and {"from": day, "to": day})


def test_an_argument_that_is_no_entity_gets_its_value(labelled):
    document = labelled("Oil [fell *] [2% DIFFERENCE].")
    document.entities.clear()
    document.events[0].arguments[0].value = None
    add_values(document)
    assert document.events[0].arguments[0].value == {"amount": 2, "unit": "%"}


def test_another_schemas_types_have_no_value():
    document = Document("500", entities=[Entity(0, 3, "500", "share-count")])
    add_values(document)
    assert document.entities[0].value is None


def test_a_move_in_points_is_the_change_beside_its_percentage(labelled):
    marked = "The index [fell *] [412.5 DIFFERENCE] points, or [1.1% DIFFERENCE]."
    event = labelled(marked).events[0]
    assert (event.change, event.change_unit, event.change_percent) == (-412.5, "pt", -1.1)
