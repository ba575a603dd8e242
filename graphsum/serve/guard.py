"""Who may ask: programs on this machine and the service's own page, or whoever has the token."""

from dataclasses import dataclass, field
from hmac import compare_digest
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from .replies import Refusal

# A browser cannot add a token to an address that is typed, and neither of these tells anything of a document.
_OPEN_PATHS = ("/", "/health")


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Guard:
    token: str | None = field(repr=False)

    def check(self, path: str, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        # A site can point its own name at this machine, and its scripts then count as the service's. They still lack
        # the token, so with one any name will do.
        if not self.token and not _names_this_machine(host):
            line = "the Host header must name localhost or a loopback address; for another, start with a token"
            raise Refusal(HTTPStatus.FORBIDDEN, line)
        if "origin" in headers and headers["origin"].lower() not in (f"http://{host}", f"https://{host}"):
            raise Refusal(HTTPStatus.FORBIDDEN, "the Origin header names another site; use the service's own page")
        if self.token and path not in _OPEN_PATHS:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not compare_digest(given.strip().encode(), self.token.encode()):
                line = "the token is missing or wrong; send Authorization: Bearer TOKEN"
                raise Refusal(HTTPStatus.UNAUTHORIZED, line)


def _names_this_machine(host: str) -> bool:
    try:
        address = urlsplit(f"//{host}")
    except ValueError:
        return False
    return address.netloc == host and address.username is None and is_loopback(address.hostname or "")
