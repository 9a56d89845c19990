import httpx

from crudeoil_ee.event_types import MEASURES, STATUSES
from crudeoil_ee.web.answers import Extracted
from tests.web.builders import document, market_news, news


def test_the_models_have_exactly_the_keys_of_the_answers():
    ranged = document("Oil [fell|DOWN] [2-3%|DIFFERENCE].")
    for found in (*news(), *market_news(), ranged):
        answer = found.to_dict()
        described = Extracted.model_validate(answer)
        assert described.model_dump(by_alias=True, exclude_unset=True) == answer


def test_it_lists_the_labels_and_its_examples_are_real(serve):
    with httpx.Client(base_url=serve(), timeout=60, trust_env=False) as client:
        description = client.get("/openapi.json").json()
        operation = description["paths"]["/extract"]["post"]
        requests, answers = (
            part["content"]["application/json"]["examples"]
            for part in (operation["requestBody"], operation["responses"]["200"])
        )
        assert len(requests) == 2
        for name, request in requests.items():
            assert client.post("/extract", json=request["value"]).json() == answers[name]["value"]
    models = description["components"]["schemas"]
    event, argument = models["Event"]["properties"], models["Argument"]["properties"]
    assert event["type"]["enum"] == ["MOVEMENT_DOWN_LOSS"]
    assert (argument["role"]["enum"], argument["type"]["enum"]) == (["ITEM"], ["COMMODITY"])
    assert event["status"]["enum"] == [*STATUSES, None]
    assert event["measure"]["enum"] == [*MEASURES, None]
    shapes = [shape.get("$ref", "").rpartition("/")[2] for shape in argument["value"]["anyOf"]]
    assert shapes == ["Amount", "Days", "Name", ""]
