"""A pool cannot tell a busy PostgreSQL from a dead one, so a server keeps watch on it.

While it is away the pool stays closed, and every query fails at once instead of waiting its turn.
"""

import time
from contextlib import suppress
from threading import Thread
from typing import Any

import psycopg
from django.db import connection as default_connection

from common.outages import Outage

RETRY_S = 0.25

database: Any = default_connection
outage = Outage("PostgreSQL", retry_s=0)


def start() -> None:
    if database.vendor == "postgresql":
        Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    while True:
        try:
            session = psycopg.connect(**database.get_connection_params(), autocommit=True)
        except psycopg.Error as error:
            outage.note_failure(error)
            database.pool.close(timeout=0.1)
            time.sleep(RETRY_S)
            continue
        if outage.reason:
            database.close_pool()  # Django makes a new one.
            outage.note_success()
        with session, suppress(psycopg.Error):
            list(session.notifies())  # There are none: this ends when the server hangs up.
        database.pool.drain()
