"""Who is calling, and over what, when a proxy stands between.

It is settled here once, for pages and sockets alike, so that Django, allauth and the rate limits
all see the caller's own address and none of them reads a forwarded header.
"""

import ipaddress
from contextlib import suppress
from typing import Any

_SECURE = {"http": "https", "websocket": "wss"}


def as_the_proxies_saw_it(scope: dict[str, Any], proxies: int) -> dict[str, Any]:
    """Each proxy adds its caller on the right. What stands further left is anyone's to make up."""
    if not proxies:
        return scope
    scope = dict(scope)
    with suppress(IndexError, ValueError):
        address = ipaddress.ip_address(_entries(scope, b"x-forwarded-for")[-proxies])
        scope["client"] = (str(address), 0)
    if _entries(scope, b"x-forwarded-proto")[-1] in ("https", "wss"):
        scope["scheme"] = _SECURE[scope["type"]]
    return scope


def _entries(scope: dict[str, Any], header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [entry.strip() for entry in joined.decode("latin1").split(",")]
