from contextlib import ExitStack
from threading import Timer

import pytest
from django.core.cache import caches
from django.db import OperationalError, connection

from freecell_site.backends.postgresql import base
from freecell_site.backends.sessions import SessionStore, UserBackend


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


@pytest.mark.parametrize(("seconds_left", "is_kept"), [(60, True), (-1, False)])
def test_a_session_is_read_until_it_expires(db, seconds_left, is_kept):
    saved = SessionStore()
    saved["colour"] = "red"
    saved.set_expiry(seconds_left)
    saved.create()
    read = SessionStore(saved.session_key)
    assert ("colour" in read, read.session_key == saved.session_key) == (is_kept, is_kept)


def test_a_cookie_that_is_no_key_is_a_visitors(client, db):
    answer = client.get("/api/v1/me/", headers={"Cookie": r'sessionid="abcdefgh\000"'})
    assert (answer.status_code, answer.json()["username"]) == (200, None)


def test_only_an_active_user_is_read_and_with_every_field(alice, bob):
    alice.preferences, bob.is_active = {"sound": False}, False
    alice.save()
    bob.save()
    read = UserBackend().get_user(alice.pk)
    assert (read.preferences, read.date_joined) == (alice.preferences, alice.date_joined)
    assert UserBackend().get_user(bob.pk) is None
