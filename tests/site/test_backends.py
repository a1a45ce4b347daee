from contextlib import ExitStack
from threading import Timer

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.db import OperationalError, connection

from accounts.models import User

SESSIONS_OF_0_1_0 = [
    (
        ".eJxVjDEOwyAQBP9CHSHg4BynzB9cIwxrgWI5ks-uovw9juQiaWdn9qVi2rcad8EaW1E31Rtj1eUXjyk_sHy3aQUy5"
        "jlK26BPLlog0p6L6OHQ76f9d1GT1KNnxzYxzNgje74yApBsMNRRoImMTwUOZDGWzNYx-a5YQ8UxcgiTU-8P-9M5Xg"
        ":1xh7uo:2rvcAp4RSliJ4oAgdLJ8BCLe0AbiU492PdWY3FxEED0",
        "veteran",
    ),
    (
        "eyJndWVzdF9pZCI6OTAwMn0:1xh7uo:h3e3RDDN6xfImBDpYS2rQLE06g-805V9HMxcPVvikdw",
        "guest-veteran",
    ),
]


def test_a_busy_database_is_waited_for_but_not_for_ever(postgres, monkeypatch):
    connection.close()
    with ExitStack() as others:
        for _ in range(connection.pool.max_size):
            others.enter_context(connection.pool.connection(timeout=30))
        with monkeypatch.context() as patch:
            patch.setattr(connection.pool, "timeout", 0.3)
            with pytest.raises(OperationalError, match="couldn't get a connection"):
                connection.ensure_connection()
        finishing = Timer(0.6, others.close)
        finishing.start()
        connection.ensure_connection()
        finishing.join()
    assert connection.is_usable()


def test_requests_share_the_caches_connection(redis_url):
    backends = [caches.create_connection("default") for _ in range(3)]
    assert len({backend._cache.get_client().client_id() for backend in backends}) == 1


@pytest.mark.parametrize(("data", "name"), SESSIONS_OF_0_1_0, ids=["member", "guest"])
def test_a_session_made_by_the_first_release_is_still_valid(client, db, settings, data, name):
    settings.SECRET_KEY = "the key of release 0.1.0"
    User.objects.create(pk=9001, username="veteran", password="!", session_salt="salt")
    User.objects.create(pk=9002, username="guest-veteran", is_guest=True)
    Session.objects.create(pk="k" * 32, session_data=data, expire_date="2999-01-01T00:00Z")
    client.cookies["sessionid"] = "k" * 32
    assert client.get("/api/v1/me/").json()["username"] == name


def test_a_cookie_that_is_no_key_is_a_visitors(client, db):
    answer = client.get("/api/v1/me/", headers={"Cookie": r'sessionid="abcdefgh\000"'})
    assert (answer.status_code, answer.json()["username"]) == (200, None)
