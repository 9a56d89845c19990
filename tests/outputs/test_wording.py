import pytest

from crudeoil_ee.outputs.wording import amount_text, change_texts
from tests.web.builders import document


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ({"amount": 71.2, "unit": "USD/bbl"}, "71.20 USD/bbl"),
        ({"amount": 17.375, "unit": "USD"}, "17.375 USD"),
        ({"amount": 0.0125, "unit": "USD/gal"}, "0.0125 USD/gal"),
        ({"amount": 200 / 3, "unit": "%"}, "66.7%"),
        ({"amount": 1e6 / 3, "unit": "bbl"}, "333,333 bbl"),
        ({"amount": 0.1 + 0.2, "unit": None}, "0.3"),
        ({"amount": 123_456_789_012, "unit": "bbl"}, "123,456,789,012 bbl"),
        ({"amount": -2, "unit": "%"}, "−2%"),
        ({"amount": -0.0, "unit": "%"}, "0%"),
        ({"amount": 5.3e6, "unit": "bbl", "bound": "above"}, "over 5,300,000 bbl"),
        ({"amount": 65, "unit": None, "low": 60, "high": 70}, "60 to 70"),
        ({"id": "US"}, ""),
    ],
)
def test_amounts_read_plainly(value, shown):
    assert amount_text(value).replace("\xa0", " ") == shown


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("[fell|DOWN] [more than 20%|DIFFERENCE]", ["fall of more than 20%"]),
        ("[rose|UP] [more than 20%|DIFFERENCE]", ["rise of more than 20%"]),
        ("[fell|DOWN] [as much as 3%|DIFFERENCE]", ["fall of up to 3%"]),
        ("[rose|UP] [less than 1%|DIFFERENCE]", ["rise of up to 1%"]),
        ("[fell|DOWN] [nearly 2%|DIFFERENCE]", ["about −2%"]),
        ("[fell|DOWN] [2-3%|DIFFERENCE]", ["fall of 2 to 3%"]),
        ("[rose|UP] [0.6%|DIFFERENCE], or [40 cents|DIFFERENCE]", ["+0.40\xa0USD", "+0.6%"]),
        ("[fell|DOWN]", []),
    ],
)
def test_a_change_reads_as_it_was_written(marked, shown):
    assert change_texts(document(f"Oil {marked}.").events[0]) == shown
