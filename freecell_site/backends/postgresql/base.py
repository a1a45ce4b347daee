"""PostgreSQL through psycopg's pool, which by itself cannot tell a busy database from a dead one.

Here a request waits its turn while the database is busy, fails at once while it is down, and
works again as soon as it is back.
"""

import time
from threading import Lock
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from common.outages import Outage

PATIENCE_S = 10
PROBE_EVERY_S = 1

outage = Outage("PostgreSQL", retry_s=PROBE_EVERY_S)


class Probe:
    """One direct connection at a time, to learn why the pool has none to give."""

    def __init__(self) -> None:
        self._turn = Lock()
        self._next_at = 0.0

    def run(self, parameters: dict[str, Any]) -> None:
        with self._turn:
            if time.monotonic() < self._next_at:
                return
            try:
                psycopg.connect(**parameters).close()
            except psycopg.OperationalError as error:
                outage.note_failure(error)
            else:
                outage.note_success()
            self._next_at = time.monotonic() + PROBE_EVERY_S


probe = Probe()


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not (pool := self.pool):
            return super().get_new_connection(conn_params)
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            if outage.is_fresh and not pool.get_stats()["pool_available"]:
                raise psycopg.OperationalError(outage.reason)
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                probe.run(conn_params)
                continue
            if _is_open(connection):
                outage.note_success()
                return connection
            pool.putconn(connection)
        raise psycopg.OperationalError(f"every connection stayed busy for {PATIENCE_S} s")


def _is_open(connection: psycopg.Connection[Any]) -> bool:
    """Without the round trip of Django's health check: a server that hung up has said so."""
    try:
        connection.pgconn.consume_input()  # Its last words, if any.
        connection.pgconn.consume_input()  # The end of the stream.
    except psycopg.OperationalError:
        connection.close()
        return False
    return True
