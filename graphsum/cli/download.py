"""The document at a web address. Only the command line fetches: in Python a string is always text."""

import string
import threading
from concurrent.futures import Future, wait
from email.message import Message
from http.client import HTTPException
from pathlib import PurePosixPath
from urllib import parse, request

from graphsum.errors import InputError
from graphsum.read import MAX_BYTES, read_bytes
from graphsum.read.encoding import stated_encoding
from graphsum.read.limits import check_limit
from graphsum.text import Document

DOWNLOAD_SECONDS = 60
# The formats that their content does not tell.
_SUFFIXES = {"text/html": ".html", "application/xhtml+xml": ".html", "text/markdown": ".md", "message/rfc822": ".eml"}


def read_address(address: str, language: str | None, encoding: str | None) -> Document:
    data, headers = _download(address)
    suffix = _SUFFIXES.get(headers.get_content_type()) or PurePosixPath(parse.urlsplit(address).path).suffix
    return read_bytes(data, address, language=language, encoding=encoding or stated_encoding(headers), suffix=suffix)


def _download(address: str) -> tuple[bytes, Message]:
    """In a thread, since a socket's own time limit starts anew with every byte."""
    done: Future[tuple[bytes, Message]] = Future()

    def fetch() -> None:
        try:
            done.set_result(_fetch(address))
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=fetch, daemon=True).start()
    if not wait([done], DOWNLOAD_SECONDS).done:
        raise InputError(f"{address} took longer than the limit of {DOWNLOAD_SECONDS} seconds; download it first")
    return done.result()


def _fetch(address: str) -> tuple[bytes, Message]:
    # Without the handlers for other schemes, a redirect cannot lead to a file or an FTP server.
    opener = request.OpenerDirector()
    opener.addheaders = [("User-Agent", "graphsum")]
    for kind in ("Proxy", "Unknown", "HTTP", "HTTPS", "HTTPDefaultError", "HTTPRedirect"):
        opener.add_handler(getattr(request, f"{kind}Handler")())
    opener.add_handler(request.HTTPErrorProcessor())
    try:
        with opener.open(parse.quote(address, safe=string.punctuation)) as response:
            check_limit(address, response.length or 0, "bytes")
            # Asked for a number of bytes, `read` does not mind a body that is cut short.
            return response.read(None if response.length else MAX_BYTES + 1), response.headers
    except InputError:
        raise
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(f"cannot fetch {address} ({error}); check the address, or download it first") from error
