from contextlib import ExitStack
from threading import Timer

import pytest
from django.core.cache import caches
from django.db import OperationalError, connection

from freecell_site.backends.postgresql import base


def test_a_busy_database_is_waited_for_but_not_for_ever(postgres, monkeypatch):
    connection.close()
    with ExitStack() as others:
        for _ in range(connection.pool.max_size):
            others.enter_context(connection.pool.connection(timeout=30))
        with monkeypatch.context() as patch:
            patch.setattr(base, "PATIENCE_S", 0.3)
            with pytest.raises(OperationalError, match="stayed busy"):
                connection.ensure_connection()
        finishing = Timer(0.6, others.close)
        finishing.start()
        connection.ensure_connection()
        finishing.join()
    assert connection.is_usable()


def test_requests_share_the_caches_connection(redis_url):
    backends = [caches.create_connection("default") for _ in range(3)]
    assert len({backend._cache.get_client().client_id() for backend in backends}) == 1
