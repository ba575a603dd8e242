"""The routes."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from graphsum.method.pipeline import Method
from graphsum.recipes.settings import is_neural

from .bodies import Bodies
from .guard import Guard
from .openapi import description
from .page import front_page
from .pool import Pool
from .replies import Refusal, Reply, json_reply
from .responses import guarded, response_of
from .work import Task, Upload

_MOST_SHORT_CHARACTERS = 100_000
# A file may be compressed or need laying out, and a model reads slowly.
_FILE_WEIGHT, _NEURAL_WEIGHT = 5, 10


def make_app(methods: Mapping[str, Method], pool: Pool, most_bytes: int, token: str | None) -> Starlette:
    bodies = Bodies(most_bytes)
    neural = {name for name, method in methods.items() if is_neural(method)}
    html, policy = front_page(list(methods), bool(token), most_bytes)
    described = json_reply(description(list(methods), bool(token)))

    async def summarize(request: Request) -> Response:
        async with bodies.read(request) as (options, upload):
            task = options.task(upload, methods)
            return response_of(await pool.run(task, _is_long(task, task.method in neural)))

    async def health(request: Request) -> Response:
        if not pool.ready:
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "no worker is ready; try again in a moment")
        return response_of(json_reply({"status": "ok", "workers": pool.ready}))

    async def page(request: Request) -> Response:
        return response_of(Reply(html.encode(), "text/html"), {"Content-Security-Policy": policy})

    async def openapi(request: Request) -> Response:
        return response_of(described)

    routes = [
        Route("/summarize", summarize, methods=["POST"]),
        Route("/health", health),
        Route("/openapi.json", openapi),
        Route("/", page),
    ]
    return Starlette(
        routes=routes, middleware=[Middleware(guarded, Guard(token))], exception_handlers={HTTPException: _no_route}
    )


def _is_long(task: Task, is_neural: bool) -> bool:
    size = _FILE_WEIGHT * len(task.source.data) if isinstance(task.source, Upload) else len(task.source)
    return size * (_NEURAL_WEIGHT if is_neural else 1) > _MOST_SHORT_CHARACTERS


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    line = f"{error.detail}; use POST /summarize, or GET /, /health or /openapi.json"
    return response_of(Refusal(error.status_code, line).reply, error.headers)
