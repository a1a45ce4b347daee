"""What `freecell serve` does before it listens. Any number of processes may do it at once."""

import hashlib
import math
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from redis import RedisError

from common.outages import redis_outage
from freecell_site.environment import writing_in
from freecell_site.health import ping_redis
from freecell_site.locks import LockTakenError, lock_data_directory, lock_database

# DRF's browsable pages and Redoc, neither of which the site shows.
UNUSED_STATIC = ["rest_framework", "redoc"]

# Each socket is an open file. Older macOS allows no more than the second.
FILE_LIMITS = (65_536, 10_240)

ALREADY_SERVED = (
    "Another FreeCell process is serving this database. Several processes need Redis, or racers "
    "on one would not see racers on another: give every one of them the same REDIS_URL, such as "
    "redis://localhost:6379/0. For a separate site, give this one its own {}."
)


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if connection.vendor == "postgresql":
            advice = "Check DATABASE_URL, and that PostgreSQL is running and has that database."
        else:
            advice = f"Check {connection.settings_dict['NAME']} and FREECELL_DATA_DIR."
        raise CommandError(f"The database cannot be used: {error}\n{advice}") from None


@contextmanager
def serving() -> Iterator[None]:
    """Share the database only with other processes that have Redis."""
    shared = bool(settings.REDIS_URL) or settings.FREECELL_SHARE_WITHOUT_REDIS
    with ExitStack() as held:
        try:
            # A moment's wait, in case the last process is still on its way out.
            held.enter_context(lock_database("serving", shared=shared, wait_s=2))
        except LockTakenError:
            place = "DATABASE_URL" if connection.vendor == "postgresql" else "FREECELL_DATA_DIR"
            raise CommandError(ALREADY_SERVED.format(place)) from None
        yield


def raise_file_limit() -> None:
    """The usual soft limits, 256 and 1,024, are for programs that use `select`."""
    if sys.platform == "win32":
        return
    import resource  # noqa: PLC0415

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for limit in FILE_LIMITS:
        wanted = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


def check_data_directory() -> None:
    """Not done in the settings, since a backup only reads the folder."""
    with _writing_data():
        TemporaryFile(dir=settings.DATA_DIR).close()


@contextmanager
def _writing_data() -> Iterator[None]:
    try:
        with writing_in(settings.DATA_DIR):
            yield
    except ImproperlyConfigured as mistake:
        raise CommandError(mistake) from None


def check_redis() -> None:
    """An address that has never answered is a mistake; one that has is only an outage."""
    if not settings.REDIS_URL:
        return
    known = settings.DATA_DIR / f"redis-{_digest(settings.REDIS_URL.encode())}.answered"
    try:
        ping_redis()
    except (RedisError, TypeError, ValueError) as error:  # The last two are for bad options.
        if not known.exists():
            raise CommandError(
                f"Redis cannot be used: {error}\n"
                "Check REDIS_URL and that Redis is running, or unset it to run a single process."
            ) from None
        redis_outage.note_failure(error)
    else:
        known.touch()


def migrate() -> None:
    with lock_database("migrating", wait_s=math.inf):
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def collect_static() -> None:
    """Only when the files have changed: it takes seconds, and others may be serving them."""
    stamp, wanted = settings.STATIC_ROOT / "collected", _static_digest()
    with _writing_data(), lock_data_directory("collecting", wait_s=math.inf):
        if not stamp.exists() or stamp.read_text() != wanted:
            stamp.unlink(missing_ok=True)
            call_command(
                "collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED_STATIC
            )
            stamp.write_text(wanted)


def _static_digest() -> str:
    files = {
        name: Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list(UNUSED_STATIC)
    }
    listing = "".join(name + _digest(path.read_bytes()) for name, path in sorted(files.items()))
    return _digest(listing.encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
