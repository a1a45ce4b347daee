from django.db import connection

from tests.support.players import PASSWORD, client_for, start


def test_a_database_that_takes_no_writes_is_a_503_and_still_shows_pages(postgres, alice):
    client, game, visitor = client_for(alice), start(alice), client_for()
    visitor.raise_request_exception = False
    form = {"login": "alice", "password": PASSWORD}
    with connection.cursor() as cursor:
        cursor.execute("SET default_transaction_read_only = on")
        try:
            move = client.post(f"/api/v1/games/{game.id}/moves/", {"version": 0, "moves": ["1a"]})
            page = client.get("/leaderboards/")
            login = visitor.post("/accounts/login/", form, format="multipart")
        finally:
            cursor.execute("RESET default_transaction_read_only")
    assert (move.status_code, move.json()["code"]) == (503, "unavailable")
    assert (page.status_code, login.status_code) == (200, 503)
