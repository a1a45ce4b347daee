from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler


def site_application(http: ASGIHandler) -> Any:
    return ProtocolTypeRouter({"http": http})
