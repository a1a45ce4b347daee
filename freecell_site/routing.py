from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from accounts.limits import household
from accounts.sockets.site import SiteSocket
from common import background
from freecell_site import monitoring
from freecell_site.proxies import as_the_proxies_saw_it
from games.races.sockets.consumer import RaceOverlaySocket, RaceSocket
from games.tournaments.sockets import TournamentOverlaySocket, TournamentSocket

MAX_SOCKETS_AN_ADDRESS = 1000

_open_sockets = Counter[str]()

SOCKETS: list[Any] = [
    path("ws/me/", SiteSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/races/<token:code>/", RaceSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/races/<token:code>/overlay/", RaceOverlaySocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/tournaments/<token:code>/", TournamentSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/tournaments/<token:code>/overlay/", TournamentOverlaySocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]


def site_application(http: ASGIHandler) -> Any:
    router = ProtocolTypeRouter({"http": http, "websocket": CookieMiddleware(URLRouter(SOCKETS))})

    async def application(scope: Any, receive: Any, send: Any) -> None:
        # Daphne has no lifespan event, so under a bare `daphne` the first connection does this.
        background.start()
        scope = as_the_proxies_saw_it(scope, settings.FREECELL_PROXIES)
        if scope["type"] != "websocket":
            await router(scope, receive, send)
            return
        with counted_socket(scope) as within_limit:
            admitted = within_limit and _comes_from_this_site(scope)
            await (router if admitted else WebsocketDenier())(scope, receive, send)

    return application


@contextmanager
def counted_socket(scope: dict[str, Any]) -> Iterator[bool]:
    """A visitor has no account to count by, and anyone can be many guests."""
    address = household(scope["client"][0] if scope.get("client") else "")
    _open_sockets[address] += 1
    try:
        with monitoring.SOCKETS.track_inprogress():
            limited = settings.FREECELL_RATE_LIMITS
            yield not limited or _open_sockets[address] <= MAX_SOCKETS_AN_ADDRESS
    finally:
        _open_sockets[address] -= 1
        if not _open_sockets[address]:
            del _open_sockets[address]


def _comes_from_this_site(scope: dict[str, Any]) -> bool:
    """Whole origins are compared, scheme and port included, as Django's CSRF check does.

    Browsers always send an Origin, so a client without one is a program using its own cookies.
    """
    headers = {name: value.decode("latin1") for name, value in scope["headers"]}
    host, origin = headers.get(b"host", ""), headers.get(b"origin")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    scheme = "https" if scope.get("scheme") in ("wss", "https") else "http"
    return origin in (None, f"{scheme}://{host}", *settings.CSRF_TRUSTED_ORIGINS)
