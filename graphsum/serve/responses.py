"""Sending replies, and turning every failure into one."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from graphsum.errors import SettingError

from .guard import Guard
from .replies import Refusal, Reply, report_fault

_SECONDS_TO_LINGER = 5


def response_of(reply: Reply, headers: Mapping[str, str] | None = None) -> Response:
    return Response(reply.body, reply.status, {**reply.headers, **(headers or {})}, reply.media_type)


def guarded(app: ASGIApp, /, guard: Guard) -> ASGIApp:
    """Every request passes the guard, and every failure ends in one line."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        try:
            guard.check(scope["path"], headers)
            await app(scope, receive, send)
            return
        except Refusal as refusal:
            reply = refusal.reply
        except SettingError as error:
            reply = Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error)).reply
        except asyncio.CancelledError:
            reply = Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the service is stopping; try again later").reply
        except Exception as error:
            reply = report_fault(error)
        if headers.get("connection", "").lower() == "close":
            await _send_and_linger(response_of(reply), receive, send)
        else:
            await response_of(reply)(scope, receive, send)

    return answer


async def _send_and_linger(response: Response, receive: Receive, send: Send) -> None:
    """Drop the rest of the body before closing. A client that is still sending would get a reset, not the reason."""
    await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
    await send({"type": "http.response.body", "body": response.body, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_LINGER):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})
