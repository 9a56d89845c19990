"""Admits a request, reads its body and runs its work, all within the server's limits."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from crudeoil_ee.web.limits import Limits

# Takes the body, and a flag that is set if the client goes away.
Work = Callable[[bytes, Event], bytes]

CLIENT_LEFT = 499


class _Lane:
    """Threads, and a bounded number of places for requests. Only the event loop counts them."""

    def __init__(self, *, threads: int, places: int) -> None:
        self.pool = ThreadPoolExecutor(threads, "crudeoil-ee-request")
        self._free = places

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._free:
            raise HTTPException(503, "The server is busy; try again.", {"Retry-After": "1"})
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


class Intake:
    """Large requests take turns in a lane of their own, so small ones never queue behind them."""

    def __init__(self, limits: Limits, *, workers: int, token: str | None) -> None:
        self._limits = limits
        self._token = token
        self._small = _Lane(threads=workers, places=limits.small_requests)
        self._large = _Lane(threads=1, places=limits.large_requests)

    async def run(self, request: Request, work: Work) -> bytes:
        self._check_token(request)
        declared = int(request.headers.get("content-length", 0))
        self._check_size(declared)
        # Other sites' pages cannot send this type without the server's consent.
        if (
            request.headers.get("content-type", "").lower().split(";")[0].strip()
            != "application/json"
        ):
            raise HTTPException(415, "Send JSON, with the header Content-Type: application/json.")
        with self._lane(declared).place():
            body = await self._read(request)
        # A body sent in chunks shows its size only now.
        lane = self._lane(len(body))
        with lane.place():
            abandoned = Event()
            watcher = asyncio.ensure_future(request.receive())
            watcher.add_done_callback(lambda _: abandoned.set())
            try:
                return await asyncio.wrap_future(lane.pool.submit(work, body, abandoned))
            finally:
                watcher.cancel()

    def _lane(self, size: int) -> _Lane:
        return self._small if size <= self._limits.small_bytes else self._large

    def _check_token(self, request: Request) -> None:
        if self._token is None:
            return
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        matches = secrets.compare_digest(given.strip().encode(), self._token.encode())
        if scheme.lower() != "bearer" or not matches:
            raise HTTPException(
                401, "Send the header Authorization: Bearer TOKEN.", {"WWW-Authenticate": "Bearer"}
            )

    def _check_size(self, size: int) -> None:
        if size > self._limits.body_bytes:
            raise HTTPException(
                413, f"A request may have {self._limits.body_bytes:,} bytes; send less at a time."
            )

    async def _read(self, request: Request) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(self._limits.upload_seconds):
                async for chunk in request.stream():
                    self._check_size(len(body) + len(chunk))
                    body += chunk
        except TimeoutError:
            message = f"The body must arrive within {self._limits.upload_seconds:g} seconds."
            raise HTTPException(408, message, {"Connection": "close"}) from None
        except ClientDisconnect:
            raise HTTPException(CLIENT_LEFT) from None
        return bytes(body)
