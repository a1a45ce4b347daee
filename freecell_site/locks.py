"""Locks between processes. Each is a connection, so a process that is killed lets go at once."""

import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from threading import Event, Thread
from typing import Any

import psycopg
from django.conf import settings
from django.db import connection

KEEP_EVERY_S = 1


class LockTakenError(Exception):
    pass


def lock_database(
    name: str, *, shared: bool = False, wait_s: float
) -> AbstractContextManager[None]:
    """Against every process that uses this database, on whatever machine."""
    lock = _lock_postgres if connection.vendor == "postgresql" else lock_data_directory
    return lock(name, shared=shared, wait_s=wait_s)


@contextmanager
def lock_data_directory(name: str, *, shared: bool = False, wait_s: float) -> Iterator[None]:
    """An empty SQLite file is the standard library's one portable reader-writer lock."""
    with closing(sqlite3.connect(settings.DATA_DIR / f"{name}.lock", timeout=0)) as file:

        def attempt() -> bool:
            try:
                file.executescript(
                    "BEGIN; SELECT * FROM sqlite_master" if shared else "BEGIN EXCLUSIVE"
                )
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                file.rollback()
                return False
            return True

        _keep_trying(attempt, wait_s)
        yield


@contextmanager
def _lock_postgres(name: str, *, shared: bool, wait_s: float) -> Iterator[None]:
    function = "pg_try_advisory_lock_shared" if shared else "pg_try_advisory_lock"
    query = f"SELECT {function}({zlib.crc32(f'freecell {name}'.encode())})"
    with connection.wrap_database_errors:
        lock = _AdvisoryLock(query, connection.get_connection_params())
    keeper = Thread(target=lock.keep, daemon=True)
    with closing(lock.session):
        _keep_trying(lock.take, wait_s)
        keeper.start()
        try:
            yield
        finally:
            lock.released.set()
            keeper.join(KEEP_EVERY_S)


class _AdvisoryLock:
    def __init__(self, query: str, parameters: dict[str, Any]) -> None:
        self._query = query
        self._connect = partial(psycopg.connect, **parameters, autocommit=True)
        self.session = self._connect()
        self.released = Event()

    def take(self) -> bool:
        return self.session.execute(self._query).fetchone() == (True,)

    def keep(self) -> None:
        """A restart of PostgreSQL forgets its locks."""
        held = True
        while not self.released.wait(KEEP_EVERY_S):
            with suppress(psycopg.Error):
                if self.session.closed:
                    self.session, held = self._connect(), False
                self.session.execute("SELECT")
                held = held or self.take()
        self.session.close()


def _keep_trying(attempt: Callable[[], bool], wait_s: float) -> None:
    deadline = time.monotonic() + wait_s
    while not attempt():
        if time.monotonic() > deadline:
            raise LockTakenError
        time.sleep(0.05)
