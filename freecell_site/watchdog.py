"""A pool cannot tell a busy PostgreSQL from a dead or frozen one, so a server keeps watch on it.

While it is away the pool stays closed, and every query fails at once instead of waiting its turn.
While it answers here, a query may take as long as it needs.
"""

import time
from contextlib import suppress
from threading import Thread, Timer
from typing import Any

import psycopg
from django.db import connection

from common.outages import Outage
from freecell_site.backends import postgresql

ASK_EVERY_S = 1
PATIENCE_S = 2.5
RETRY_S = 0.25

_database: Any = connection
_outage = Outage("PostgreSQL", retry_s=RETRY_S)


def start() -> None:
    if connection.vendor == "postgresql":
        Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    while True:
        with suppress(psycopg.Error), _connect() as session:
            while True:
                _ask(session)
                # There are none, but unlike a sleep this ends as soon as the server hangs up.
                list(session.notifies(timeout=ASK_EVERY_S))
        _database.pool.drain()  # Its connections have probably gone the same way.
        time.sleep(RETRY_S)


def _connect() -> postgresql.Connection:
    try:
        return postgresql.Connection.connect(**_database.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        _give_up(error)
        raise


def _ask(session: postgresql.Connection) -> None:
    alarm = Timer(PATIENCE_S, _give_up, [TimeoutError(f"silent for {PATIENCE_S} s")])
    alarm.start()
    try:
        session.execute("SELECT")
    finally:
        alarm.cancel()
        alarm.join()
    if _outage.reason:
        _database.close_pool()  # Django makes a new one.
        _outage.note_success()


def _give_up(error: Exception) -> None:
    _outage.note_failure(error)
    _database.pool.close(timeout=0.1)
    postgresql.hang_up()
