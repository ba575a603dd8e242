"""Reading a request's body: within limits, and only into memory."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import PureWindowsPath

from starlette.datastructures import Headers, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from graphsum.errors import require
from graphsum.runtime.inert import one_line

from .options import Options
from .replies import Refusal, overloaded
from .work import Upload

_JSON, _FORM = "application/json", "multipart/form-data"
_LARGEST_BODIES_AT_ONCE = 8
_SMALL_BODY = 100_000
_SECONDS_TO_ARRIVE = 120


class _FormInMemory(MultiPartParser):
    spool_max_size = 0  # a SpooledTemporaryFile of no size never moves to disk
    is_complete = False

    def on_end(self) -> None:
        self.is_complete = True


class Bodies:
    """Limits each body to `most_bytes`, and those held at once to a few times that."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes, self._room = most_bytes, _LARGEST_BODIES_AT_ONCE * most_bytes

    @asynccontextmanager
    async def read(self, request: Request) -> AsyncIterator[tuple[Options, Upload | None]]:
        kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        self._check_size(int(request.headers.get("content-length", 0)))
        if kind not in (_JSON, _FORM):
            raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"send Content-Type: {_JSON}, or a file as {_FORM}")
        require(not request.scope["query_string"], "options go in the body, not in the address")
        held = 0

        async def chunks() -> AsyncGenerator[bytes]:
            nonlocal held
            async for chunk in request.stream():
                held += len(chunk)
                self._room -= len(chunk)
                self._check_size(held)
                if self._room < 0 and held > _SMALL_BODY:
                    raise overloaded()
                yield chunk

        try:
            yield await self._parsed(kind, request.headers, chunks())
        finally:
            self._room += held

    def _check_size(self, size: int) -> None:
        if size > self._most_bytes:
            line = f"the request is over {self._most_bytes / 1e6:g} MB; divide it, or raise the service's --max-size"
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, line)

    async def _parsed(
        self, kind: str, headers: Headers, chunks: AsyncGenerator[bytes]
    ) -> tuple[Options, Upload | None]:
        try:
            async with asyncio.timeout(_SECONDS_TO_ARRIVE):
                if kind == _JSON:
                    return Options.of(b"".join([chunk async for chunk in chunks])), None
                parser = _FormInMemory(headers, chunks, max_files=1, max_fields=100, max_part_size=self._most_bytes)
                form = await parser.parse()
            if not parser.is_complete:
                raise MultiPartException("It ends before its last boundary.")
        except MultiPartException as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, f"the form cannot be read: {error.message}") from None
        except TimeoutError, ClientDisconnect:
            raise Refusal(HTTPStatus.REQUEST_TIMEOUT, "the body did not arrive in time; send it again") from None
        fields, upload = {}, None
        # A browser sends the fields that were left blank too.
        for name, value in form.multi_items():
            if isinstance(value, UploadFile):
                upload = Upload(value.file.read(), _label(value.filename)) if value.filename or value.size else None
                value.file.close()
            elif value:
                require(name != "file", "file must be an upload, not a name; with curl, write -F file=@NAME")
                fields[name] = value
        return Options.of(fields), upload


def _label(file_name: str | None) -> str:
    """Without its folders, after either kind of slash."""
    return one_line(PureWindowsPath(file_name or "").name)[-255:] or "upload"
