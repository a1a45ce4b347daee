"""Liveness and readiness, for whatever restarts processes and routes to them."""

from functools import cache
from threading import Event

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import Redis, RedisError

from common.outages import REDIS_TIMEOUTS

stopping = Event()


@require_safe
@never_cache
def live(request: HttpRequest) -> HttpResponse:
    """It asks nobody else: restarting this process would not bring a database back."""
    if stopping.is_set():
        return JsonResponse({"status": "stopping"}, status=503)
    return JsonResponse({"status": "ok"})


@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """Without Redis the site is only degraded, since moves still work."""
    if stopping.is_set():
        return live(request)
    parts = {name: "ok" if answers else "down" for name, answers in services().items()}
    if parts["database"] == "down":
        return JsonResponse({"status": "unavailable", **parts}, status=503)
    return JsonResponse({"status": "degraded" if "down" in parts.values() else "ok", **parts})


def services() -> dict[str, bool]:
    """Whether each one answers right now."""
    answers = {"database": _database_answers()}
    return answers | {"redis": _redis_answers()} if settings.REDIS_URL else answers


def ping_redis() -> None:
    _redis(settings.REDIS_URL).ping()


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(url, **REDIS_TIMEOUTS)


def _redis_answers() -> bool:
    try:
        ping_redis()
    except RedisError:
        return False
    return True


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return False
    return True
