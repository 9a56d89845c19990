import json
import re
import socket
import subprocess
import sys
import time
from http.client import HTTPResponse
from pathlib import Path

import pytest

from crudeoil_ee.cli.main import main
from crudeoil_ee.cli.serve import TOKEN_VARIABLE, check_access
from crudeoil_ee.errors import UserError

PATIENCE = 60


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example"])
def test_only_loopback_goes_without_a_token(host):
    with pytest.raises(UserError, match=TOKEN_VARIABLE):
        check_access(host, None)
    check_access(host, "secret")


def test_a_port_in_use_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "choose --host or --port" in capsys.readouterr().err


def wait_until_closed(port):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionError:
            return
        time.sleep(0.05)
    pytest.fail("the server went on listening")


def test_a_running_request_is_finished_on_shutdown_and_no_text_is_logged(monkeypatch):
    monkeypatch.delenv(TOKEN_VARIABLE, raising=False)
    body = json.dumps({"text": "Brent fell 2% to $71.20 a barrel."}).encode()
    command = [Path(sys.executable).with_name("crudeoil-ee"), "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stderr.readline())[1])
            with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
                connection.sendall(
                    b"POST /extract?text=Brent HTTP/1.1\r\nHost: localhost\r\n"
                    b"Content-Type: application/json\r\nExpect: 100-continue\r\n"
                    b"Content-Length: %d\r\n\r\n" % len(body)
                )
                assert connection.recv(100).startswith(b"HTTP/1.1 100")
                server.terminate()
                wait_until_closed(port)
                connection.sendall(body)
                response = HTTPResponse(connection)
                response.begin()
                answer = json.load(response)
            log = server.communicate(timeout=PATIENCE)[1]
        finally:
            server.kill()
    assert answer["events"][0]["type"] == "MOVEMENT_DOWN_LOSS"
    assert "POST /extract 200" in log
    assert "Brent" not in log
