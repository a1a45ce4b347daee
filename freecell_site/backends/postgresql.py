"""A frozen PostgreSQL keeps its connections open, and libpq would wait on them for ever."""

import socket
from contextlib import suppress
from threading import Lock
from typing import Any
from weakref import WeakSet

import psycopg

_connections = WeakSet["Connection"]()
_listing = Lock()


class Connection(psycopg.Connection[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        with _listing:
            _connections.add(self)


def hang_up() -> None:
    """Every query that is waiting fails, and its transaction is rolled back."""
    with _listing:
        connections = list(_connections)
    for connection in connections:
        # Not `close`, which would free the connection under the thread that waits on it.
        with (
            suppress(OSError, psycopg.Error),
            socket.socket(fileno=socket.dup(connection.fileno())) as line,
        ):
            if not connection.closed:  # Or the number may be another socket's by now.
                line.shutdown(socket.SHUT_RDWR)
