"""The HTTP interface to an extractor."""

import logging
import time
import traceback
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any

from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from crudeoil_ee import __version__
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.articles import Result
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.extraction.process import worker_frames
from crudeoil_ee.outputs.formats import json_line
from crudeoil_ee.web.answers import Extracted
from crudeoil_ee.web.assets import page
from crudeoil_ee.web.intake import CLIENT_LEFT, Intake, Work
from crudeoil_ee.web.limits import Limits
from crudeoil_ee.web.messages import MAX_DOCUMENTS, Article, InvalidRequest, read_request
from crudeoil_ee.web.openapi import complete_openapi
from crudeoil_ee.web.pasted import pasted_html

_log = logging.getLogger(__name__)


def create_app(
    extractor: Extractor, *, token: str | None = None, limits: Limits | None = None
) -> FastAPI:
    """With a `token`, everything that runs the model needs it."""
    limits = limits or Limits()
    intake = Intake(limits, workers=extractor.workers, token=token)
    paste_page = page("paste", title="crudeoil-ee")
    app = FastAPIOffline(
        title="crudeoil-ee",
        summary="Event extraction for commodity news.",
        version=__version__,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # It would call swagger.io.
    )

    def extracted(
        render: Callable[[Document], Result], body: bytes, abandoned: Event
    ) -> tuple[list[Result], bool]:
        articles, many = read_request(body)
        # The lanes do the queueing, so that a small request never waits for a large one.
        outcomes = extractor.map(render, articles, queue=False)
        results: list[Result] = []
        while not abandoned.is_set():
            if (outcome := next(outcomes, None)) is None:
                return results, many
            if isinstance(outcome, UserError):
                raise outcome
            results.append(outcome.result)
        raise HTTPException(CLIENT_LEFT)

    def as_json(body: bytes, abandoned: Event) -> bytes:
        lines, many = extracted(json_line, body, abandoned)
        joined = b",".join(line.rstrip() for line in lines)
        return b"[%b]" % joined if many else joined

    def as_html(body: bytes, abandoned: Event) -> bytes:
        render = partial(pasted_html, min_confidence=extractor.min_confidence)
        return "".join(extracted(render, body, abandoned)[0]).encode()

    @app.post("/extract", **_description(limits, secured=token is not None))
    async def extract(request: Request) -> Response:
        """Finds the events in one article, or in a list of them. A list gives a list, in order."""
        return Response(await _logged(intake, request, as_json), media_type="application/json")

    @app.post("/marked", include_in_schema=False)
    async def marked(request: Request) -> Response:
        return HTMLResponse(await _logged(intake, request, as_html))

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers even when the server is busy. `model` changes whenever results could."""
        return {"status": "ok", "version": __version__, "model": extractor.fingerprint}

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(paste_page)

    complete_openapi(app, extractor)
    return app


async def _logged(intake: Intake, request: Request, work: Work) -> bytes:
    started, status = time.perf_counter(), 500
    try:
        answer = await intake.run(request, work)
        status = 200
        return answer
    except InvalidRequest as error:
        status = 422
        raise HTTPException(status, *error.args) from None
    except HTTPException as error:
        status = error.status_code
        raise
    except Exception as error:
        # Where it failed, but not the message, which may quote the article.
        frames = "".join(traceback.format_tb(error.__traceback__)) + worker_frames(error)
        _log.error("%s while extracting\n%s", type(error).__name__, frames)
        raise HTTPException(500, "Extraction failed; the server's log says where.") from None
    finally:
        elapsed = 1000 * (time.perf_counter() - started)
        _log.info("POST %s %d %.0f ms", request.scope["path"], status, elapsed)


def _description(limits: Limits, *, secured: bool) -> dict[str, Any]:
    """OpenAPI's account of /extract. FastAPI cannot derive it, since the route reads its own body:
    only so can it refuse a request unread, and parse one off the event loop."""
    article = Article.model_json_schema()
    schema = {"oneOf": [article, {"type": "array", "items": article, "maxItems": MAX_DOCUMENTS}]}
    failures = {
        **({401: "The token is missing or wrong."} if secured else {}),
        408: f"The body took over {limits.upload_seconds:g} seconds to arrive.",
        413: f"The body is over {limits.body_bytes:,} bytes.",
        415: "The body is not marked as JSON.",
        422: "Bad input. Each `loc` in `detail` names a field.",
        503: "Too many requests are waiting. Try again after `Retry-After` seconds.",
    }
    return {
        "response_model": Extracted | list[Extracted],
        "responses": {status: {"description": text} for status, text in failures.items()},
        "dependencies": [Depends(HTTPBearer(auto_error=False))] if secured else [],
        "openapi_extra": {
            "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}
        },
    }
