"""Remembering that a service is away, so that not every request waits to find out."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import InterfaceError, OperationalError
from psycopg.errors import ReadOnlySqlTransaction
from redis import RedisError

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")

REDIS_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}


class Outage:
    def __init__(self, service: str, *, retry_s: float) -> None:
        self.service = service
        self.reason = ""
        """Empty unless the last try failed."""
        self._retry_s = retry_s
        self._retry_at = 0.0

    @property
    def is_fresh(self) -> bool:
        """Whether it is too soon to try again."""
        return bool(self.reason) and time.monotonic() < self._retry_at

    def note_failure(self, error: Exception) -> None:
        if not self.reason:
            logger.error("%s does not answer: %s", self.service, error)
        self.reason, self._retry_at = str(error) or repr(error), time.monotonic() + self._retry_s

    def note_success(self) -> None:
        if self.reason:
            self.reason = ""
            logger.warning("%s answers again.", self.service)


redis_outage = Outage("Redis", retry_s=3)


def from_redis(ask: Callable[[], Answer], *, otherwise: Callable[[], Answer]) -> Answer:
    if not redis_outage.is_fresh:
        try:
            answer = ask()
        except RedisError as error:
            redis_outage.note_failure(error)
        else:
            redis_outage.note_success()
            return answer
    return otherwise()


def is_outage(error: BaseException) -> bool:
    """Whether the database is away, or takes no writes, as a standby does."""
    is_read_only = isinstance(error.__cause__, ReadOnlySqlTransaction)
    return is_read_only or isinstance(error, OperationalError | InterfaceError)


def database_failure(error: BaseException | None) -> BaseException | None:
    """The database's failure behind an exception, if that is what it comes from."""
    while error and not is_outage(error):
        error = error.__cause__ or error.__context__
    return error


@contextmanager
def logging_failures(what: str) -> Iterator[None]:
    """For work that will be tried again, and whose failure must fail nothing else."""
    try:
        yield
    except Exception as error:
        if is_outage(error):
            logger.warning("%s could not reach the database: %s", what, error)
        else:
            logger.exception("%s failed", what)
