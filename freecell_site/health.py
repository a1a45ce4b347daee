"""Liveness and readiness, for whatever restarts processes and routes to them."""

from functools import cache
from tempfile import TemporaryFile
from threading import Event

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from psycopg.errors import DiskFull
from redis import Redis, RedisError

from common.outages import REDIS_TIMEOUTS

SPARE_KB = 256
"""A disk that cannot take this much is full."""

# A function's rows go to a temporary file once they outgrow `work_mem`. It needs no privilege and
# leaves nothing behind, whereas a row of our own might fit in a page that is already there.
_WRITE_A_FILE = f"""
    SET LOCAL work_mem = '64kB';
    SELECT count(*) FROM unnest(array_fill(repeat('x', 1024), ARRAY[{SPARE_KB}]))
"""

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
    parts = {
        name: "ok" if works else "full" if name == "disk" else "down"
        for name, works in services().items()
    }
    if parts["database"] != "ok" or parts["disk"] != "ok":
        return JsonResponse({"status": "unavailable", **parts}, status=503)
    return JsonResponse({"status": "degraded" if "down" in parts.values() else "ok", **parts})


def services() -> dict[str, bool]:
    """Whether each one works right now. The disk is the database's."""
    works = {"database": _database_answers()}
    if connection.vendor == "sqlite":
        works["disk"] = _data_directory_has_room()
    elif works["database"]:
        works["disk"] = _postgres_has_room()
    return works | {"redis": _redis_answers()} if settings.REDIS_URL else works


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


def _data_directory_has_room() -> bool:
    """By writing, since the count of free bytes knows nothing of quotas."""
    try:
        with TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(bytes(SPARE_KB * 1024))
    except OSError:
        return False
    return True


def _postgres_has_room() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute(_WRITE_A_FILE)
    except DatabaseError as error:
        return not isinstance(error.__cause__, DiskFull)
    return True
