"""`crudeoil-ee serve`."""

import argparse
import ipaddress
import logging
import os
import re
import socket
import sys

from crudeoil_ee.cli.extract_options import add_model_arguments, load_extractor
from crudeoil_ee.errors import UserError, needs_extra
from crudeoil_ee.web.limits import Limits

TOKEN_VARIABLE = "CRUDEOIL_EE_TOKEN"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; any but loopback needs a token (default: %(default)s)",
    )
    parser.add_argument(
        "--port", type=int, default=8000, help="0 takes any free port (default: %(default)s)"
    )
    parser.add_argument(
        "--token",
        help=f"the secret that clients must send; better set in {TOKEN_VARIABLE}, since other "
        "users can see a command line",
    )
    parser.add_argument(
        "--max-body",
        type=float,
        default=Limits.body_bytes / 1e6,
        metavar="MB",
        help="the largest request (default: %(default)g)",
    )
    parser.add_argument(
        "--max-requests",
        type=int,
        default=Limits.small_requests,
        metavar="N",
        help="how many small requests may run or wait at once (default: %(default)s)",
    )
    add_model_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    token = arguments.token or os.environ.get(TOKEN_VARIABLE, "").strip() or None
    check_access(arguments.host, token)
    if not 0 <= arguments.port <= 65535:
        raise UserError("--port must be from 0 to 65535")
    if not 0 < arguments.max_body <= 1000:
        raise UserError("--max-body must be above 0, and at most 1000")
    if arguments.max_requests < 1:
        raise UserError("--max-requests must be at least 1")
    with needs_extra("serve", "serve"):
        import uvicorn

        from crudeoil_ee.web.app import create_app

    limits = Limits(body_bytes=int(arguments.max_body * 1e6), small_requests=arguments.max_requests)
    extractor = load_extractor(arguments, expected_characters=sys.maxsize)
    app = create_app(extractor, token=token, limits=limits)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("crudeoil_ee").setLevel(logging.INFO)
    # uvicorn's own access log would show a query string, where a client might put an article.
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
    with _listen(arguments.host, arguments.port) as listener:
        host = f"[{arguments.host}]" if ":" in arguments.host else arguments.host
        print(f"Serving on http://{host}:{listener.getsockname()[1]}/", file=sys.stderr, flush=True)
        server.run([listener])
    return 0


def check_access(host: str, token: str | None) -> None:
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise UserError("a token is made of ASCII letters, digits and punctuation, with no spaces")
    try:
        is_local = ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_local = host == "localhost"
    if not is_local and token is None:
        raise UserError(
            f'other machines could reach "{host}", so it needs a token: set {TOKEN_VARIABLE} to a '
            "long random secret"
        )


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise UserError(f"cannot listen: {error.strerror}; choose --host or --port") from None
    # Connections inherit this. Without it, an answer's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
