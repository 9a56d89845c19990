#!/usr/bin/env python
"""Loads `crudeoil-ee serve` on loopback, and times `crudeoil-ee extract` on the same articles.

The two take turns, so that both meet the same machine. Each client posts one article at a time on
its own connection, and every answer must equal what `extract` wrote for that article. `extract`'s
start-up, measured on one article, is taken off its time, since the server's is not counted either.
The exit status is 1 if an answer failed or differed.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import psutil
from machine import cpu_seconds
from news import documents, news_file

from crudeoil_ee.cli.serve import TOKEN_VARIABLE

COMMAND = str(Path(sys.executable).with_name("crudeoil-ee"))


class Answer(NamedTuple):
    number: int
    status: int | None
    body: bytes
    seconds: float


def request_bodies(news: Path, count: int) -> list[bytes]:
    return [
        json.dumps({"id": str(number), "published": d.published, "text": d.text}).encode()
        for number, d in enumerate(islice(documents(news), count))
    ]


def run_extract(bodies: list[bytes], folder: Path, options: list[str]) -> tuple[float, list[dict]]:
    source = folder / "articles.jsonl"
    source.write_bytes(b"\n".join(bodies))
    with (folder / "events.jsonl").open("w+b") as output:
        started = time.perf_counter()
        command = [COMMAND, "extract", str(source), *options]
        subprocess.run(command, stdout=output, stderr=subprocess.DEVNULL, check=True)
        seconds = time.perf_counter() - started
        output.seek(0)
        return seconds, [json.loads(line) | {"source": None} for line in output]


@contextmanager
def server(folder: Path, options: list[str]) -> Iterator[tuple[psutil.Process, int]]:
    """Gives the process and its port."""
    log = folder / "serve.log"
    with log.open("w") as stream:
        process = psutil.Popen(
            [COMMAND, "serve", "--port", "0", *options],
            stderr=stream,
            env=os.environ | {TOKEN_VARIABLE: ""},
        )
    try:
        deadline = time.monotonic() + 120
        while not (match := re.search(r"127\.0\.0\.1:(\d+)/", log.read_text())):
            if process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"the server did not start:\n{log.read_text()}")
            time.sleep(0.05)
        yield process, int(match[1])
    finally:
        process.terminate()
        process.wait()


def run_clients(bodies: list[bytes], port: int, clients: int) -> tuple[float, list[Answer]]:
    """The clients share the server's cores, so they parse nothing while the clock runs."""
    waiting = deque([*enumerate(bodies), *[None] * clients])

    def client(_: int) -> list[Answer]:
        answers = []
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            for number, body in iter(waiting.popleft, None):
                started = time.perf_counter()
                try:
                    connection.request(
                        "POST", "/extract", body, {"Content-Type": "application/json"}
                    )
                    response = connection.getresponse()
                    status, content = response.status, response.read()
                except (OSError, HTTPException):
                    connection.close()
                    status, content = None, b""
                answers.append(Answer(number, status, content, time.perf_counter() - started))
        return answers

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        answers = [answer for part in pool.map(client, range(clients)) for answer in part]
    return time.perf_counter() - started, answers


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("news", type=Path, nargs="?", default=news_file())
    parser.add_argument("--articles", type=int, default=200)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    options = ["--model", arguments.model] if arguments.model else []
    bodies = request_bodies(arguments.news, arguments.articles)

    extract_seconds = serve_seconds = 0.0
    answers: list[Answer] = []
    with tempfile.TemporaryDirectory() as name, server(Path(name), options) as (process, port):
        run_clients(bodies[:8], port, 2)
        before = cpu_seconds(process)
        for _ in range(arguments.rounds):
            start_up, _ = run_extract(bodies[:1], Path(name), options)
            seconds, expected = run_extract(bodies, Path(name), options)
            extract_seconds += seconds - start_up
            seconds, answered = run_clients(bodies, port, arguments.clients)
            serve_seconds += seconds
            answers += answered
        own, workers = (now - then for now, then in zip(cpu_seconds(process), before, strict=True))

    failed = sum(answer.status != 200 for answer in answers)
    wrong = sum(a.status == 200 and json.loads(a.body) != expected[a.number] for a in answers)
    extract_rate = (len(bodies) - 1) * arguments.rounds / extract_seconds
    serve_rate = len(answers) / serve_seconds
    latency = statistics.quantiles([1000 * a.seconds for a in answers], n=100, method="inclusive")
    print("| | |\n|---|---|")
    for label, figure in {
        "requests": f"{len(answers):,} from {arguments.clients} clients",
        "failed": failed,
        "different from `extract`": wrong,
        "`extract`": f"{extract_rate:.1f} articles/s",
        "`serve`": f"{serve_rate:.1f} articles/s, {serve_rate / extract_rate:.0%} of `extract`",
        "the main process's share": f"{own / workers:.1%}: {own:.2f} s to {workers:.1f} s",
        "latency": f"median {latency[49]:.0f} ms, 99th percentile {latency[98]:.0f} ms",
    }.items():
        print(f"| {label} | {figure} |")
    return int(bool(failed or wrong))


if __name__ == "__main__":
    sys.exit(main())
