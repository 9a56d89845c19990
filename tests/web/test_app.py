import json
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.web.answers import Extracted
from crudeoil_ee.web.limits import Limits

JSON = {"Content-Type": "application/json"}
PATIENCE = 60


@pytest.fixture(scope="module")
def client():
    with httpx.Client(timeout=PATIENCE, trust_env=False, headers={"Connection": "close"}) as opened:
        yield opened


def begin(address, size, body=b""):
    """A request that claims `size` bytes, and has sent only `body`."""
    connection = HTTPConnection(address.removeprefix("http://"), timeout=PATIENCE)
    connection.request("POST", "/extract", body, JSON | {"Content-Length": str(size)})
    return closing(connection)


def test_one_article_gives_the_commands_json(serve, client, model):
    sent = {"id": 7, "title": "Oil 🛢️", "text": "Brent fell.", "date": "Oct 15, 2024"}
    answer = client.post(serve() + "/extract", json=sent).json()
    direct = Extractor(model)("Oil 🛢️\n\nBrent fell.", id="7", published="2024-10-15")
    assert answer == direct.to_dict()
    assert answer["events"][0]["trigger"]["text"] == "fell"
    assert Extracted.model_validate(answer).model_dump() == answer


def test_fields_have_the_names_that_extract_knows(serve, client):
    url = serve() + "/extract"
    for sent in [
        {"title": "Oil", "body": "<p>Brent fell.</p>", "publishedAt": "2024-10-15"},
        {"headline": {"main": "Oil"}, "lead_paragraph": "Brent fell.", "pub_date": "2024-10-15"},
        {"content": "Other", "text": "Brent fell.", "title": "Oil", "date": "2024-10-15"},
    ]:
        answer = client.post(url, json=sent).json()
        assert (answer["text"], answer["published"]) == ("Oil\n\nBrent fell.", "2024-10-15")
    answer = client.post(url, json={"body": "Brent fell.", "publishedAt": "soon"}).json()
    assert answer["detail"][0]["loc"] == ["body", "publishedAt"]


def test_sixteen_clients_each_get_their_own_list_in_order(serve, client):
    url = serve() + "/extract"
    lists = [[f"Brent fell {n} cents on day {k}." for k in range(n % 4)] for n in range(48)]

    def ask(texts):
        answer = client.post(url, json=[{"text": text} for text in texts]).json()
        return [found["text"] for found in answer if found["events"]]

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask, lists)) == lists


def test_bad_input_gets_422_naming_the_field(serve, client):
    url = serve() + "/extract"
    for body, field in [
        (b"{}", ["text"]),
        (b'{"text": "  "}', ["text"]),
        (b'{"text": 5}', ["text"]),
        (b'{"text": "private", "id": [1]}', ["id"]),
        (b'{"text": "private", "published": "soon"}', ["published"]),
        (b'{"text": "private", "published": "03/04/2024"}', ["published"]),
        (b'[{"text": "private"}, {"txt": "private"}]', [1, "text"]),
        (b'[{"text": "private"}, "private"]', [1]),
        (b'{"text": "%s"}' % (b"x" * 5_000_001), ["text"]),
        (b"[%s{}]" % (b"{}," * 10_000), []),
        (b'{"text": "private', []),
        (b'{"text": "\xff"}', []),
        (b"[" * 100_000, []),
        (b"", []),
    ]:
        answer = client.post(url, content=body, headers=JSON)
        assert answer.status_code == 422, body[:50]
        assert answer.json()["detail"][0]["loc"] == ["body", *field], body[:50]
        assert "private" not in answer.text
    assert client.post(url, data={"text": "Brent fell."}).status_code == 415
    marked = b'\xef\xbb\xbf\r\n[{"title": "Brent fell"}]'
    assert client.post(url, content=marked, headers=JSON).json()[0]["events"]


def test_a_body_over_the_limit_is_refused_unread(serve, client):
    address = serve(limits=Limits(body_bytes=100))
    with begin(address, 101) as connection:
        assert connection.getresponse().status == 413
    body = b'{"text": "Brent fell."}'.ljust(100)
    for chunks, status in (([body], 200), ([body, b" "], 413)):
        answer = client.post(address + "/extract", content=iter(chunks), headers=JSON)
        assert answer.status_code == status


def test_a_stalled_upload_gives_up_its_place(serve, client):
    address = serve(limits=Limits(small_requests=1, upload_seconds=0.5))
    with begin(address, 50, b"{") as connection:
        assert connection.getresponse().status == 408
    with begin(address, 2, b"[]") as connection:
        assert connection.getresponse().status == 200


def test_overload_gets_503_and_passes(serve, client, model):
    address = serve(limits=Limits(small_requests=1))
    body = b'{"text": "They wait."}'
    with begin(address, len(body), body) as first:
        assert model.waiting.acquire(timeout=PATIENCE)
        refused = client.post(address + "/extract", json={"text": "Brent fell."})
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert client.get(address + "/health").json()["status"] == "ok"
        model.release.set()
        assert first.getresponse().status == 200
    assert client.post(address + "/extract", json={"text": "Brent fell."}).status_code == 200


def test_large_requests_do_not_stall_a_small_one(serve, client, model):
    address = serve(limits=Limits(small_bytes=100))
    body = b'{"text": "They wait."}'.ljust(101)
    with begin(address, 101, body) as first, begin(address, 101, body) as second:
        assert model.waiting.acquire(timeout=PATIENCE)
        assert client.post(address + "/extract", json={"text": "Brent fell."}).json()["events"]
        assert model.calls == 2
        model.release.set()
        assert first.getresponse().status == second.getresponse().status == 200


def test_work_stops_when_its_client_leaves(serve, client, model, caplog):
    caplog.set_level(logging.INFO)
    address = serve()
    body = json.dumps([{"text": "They wait."}] * 50).encode()
    with begin(address, len(body), body):
        assert model.waiting.acquire(timeout=PATIENCE)
    for _ in range(3):  # The event loop has turned, and seen the connection close.
        client.get(address + "/health")
    model.release.set()
    deadline = time.monotonic() + PATIENCE
    while "POST /extract" not in caplog.text and time.monotonic() < deadline:
        time.sleep(0.01)
    assert "POST /extract 499" in caplog.text
    assert model.calls == 1


def test_a_token_guards_the_model(serve, client):
    address = serve(token="secret")
    for path in ("/extract", "/marked"):
        for header, status in (("", 401), ("Bearer secre", 401), ("Bearer secret", 200)):
            headers = {"Authorization": header}
            answer = client.post(address + path, json={"text": "Oil."}, headers=headers)
            assert answer.status_code == status
    assert client.get(address + "/health").status_code == 200
    operation = client.get(address + "/openapi.json").json()["paths"]["/extract"]["post"]
    assert operation["security"] == [{"HTTPBearer": []}]


def test_a_failure_is_logged_without_the_article(serve, client, caplog):
    answer = client.post(serve() + "/extract", json={"text": "The private deal will crash."})
    assert answer.status_code == 500
    assert "RuntimeError" in caplog.text
    assert "private" not in caplog.text + answer.text
