"""What the service answers. A worker makes replies too, so this needs no web library."""

import json
import sys
import traceback
from http import HTTPStatus
from typing import NamedTuple

from graphsum.runtime.inert import one_line, to_json

_LONGEST_LINE = 1000
_MOST_WARNINGS = 5


class Reply(NamedTuple):
    body: bytes
    media_type: str
    status: int = HTTPStatus.OK
    warnings: tuple[str, ...] = ()

    @property
    def headers(self) -> dict[str, str]:
        headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
        if self.warnings:
            # As JSON in ASCII, nothing that a warning quotes can end the header.
            headers["Graphsum-Warnings"] = json.dumps([one_line(each)[:200] for each in self.warnings[:_MOST_WARNINGS]])
        if self.status == HTTPStatus.SERVICE_UNAVAILABLE:
            headers["Retry-After"] = "1"
        if self.status == HTTPStatus.UNAUTHORIZED:
            headers["WWW-Authenticate"] = "Bearer"
        return headers


class Refusal(Exception):
    """A request that is not served, with one line that names the cause and the remedy."""

    def __init__(self, status: int, line: str) -> None:
        super().__init__(line)
        self.reply = json_reply({"error": one_line(line)[:_LONGEST_LINE]}, status)


def json_reply(data: object, status: int = HTTPStatus.OK) -> Reply:
    return Reply(f"{to_json(data)}\n".encode(), "application/json", status)


def overloaded() -> Refusal:
    return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the service is busy; try again in a moment")


def report_fault(error: Exception) -> Reply:
    """Log where graphsum itself failed. The error's message is left out, since it may quote the document."""
    kind = type(error).__name__
    print(f"{kind} in a request:\n", *traceback.format_tb(error.__traceback__), sep="", end="", file=sys.stderr)
    return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, f"graphsum failed ({kind}); the service's log says where").reply
