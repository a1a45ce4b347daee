"""Playing without an account, and keeping those games afterwards."""

import pytest
from rest_framework.test import APIClient

from accounts.models import User
from games.records.models import Game
from tests.support.lines import WINNING_LINES
from tests.support.players import PASSWORD, client_for, start

pytestmark = pytest.mark.usefixtures("commit_hooks")


def guest_with_a_win_and_a_running_game():
    client = client_for()
    won = client.post("/api/v1/games/", {"deal": 1}).json()["id"]
    client.post(f"/api/v1/games/{won}/moves/", {"version": 0, "moves": WINNING_LINES[1]})
    return client, won, client.post("/api/v1/games/", {"deal": 2}).json()["id"]


def on_the_board():
    rows = client_for().get("/api/v1/leaderboards/deals/1/").json()["results"]
    return [(row["username"], row["game"]) for row in rows]


def test_looking_makes_no_guest():
    client = client_for()
    for path in ("/", "/play/617/", "/races/", "/leaderboards/", "/api/v1/me/"):
        assert client.get(path).status_code == 200
    assert client.get("/api/v1/me/").json()["username"] is None
    assert not User.objects.exists()


def test_the_first_game_makes_one_guest_who_stays_off_the_boards():
    client, _, running = guest_with_a_win_and_a_running_game()
    assert client.get("/api/v1/me/").json()["guest"] is True
    assert User.objects.count() == 1
    assert running in client.get("/play/").text
    assert on_the_board() == []


def test_an_anonymous_write_needs_the_csrf_token():
    client = APIClient(enforce_csrf_checks=True)
    refused = client.post("/api/v1/games/")
    assert (refused.status_code, refused.json()["code"]) == (403, "csrf")
    assert not User.objects.exists()
    token = client.get("/api/v1/me/").cookies["csrftoken"].value
    assert client.post("/api/v1/games/", headers={"X-CSRFToken": token}).status_code == 201


def test_signing_up_keeps_the_row_and_its_games():
    client, won, running = guest_with_a_win_and_a_running_game()
    guest = User.objects.get()
    form = {"username": "dora", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", form, format="multipart").status_code == 302
    assert list(User.objects.values_list("pk", "username")) == [(guest.pk, "dora")]
    assert client.get("/api/v1/me/").json()["guest"] is False
    assert on_the_board() == [("dora", won)]
    assert running in client.get("/play/").text


def test_a_refused_sign_up_leaves_the_guest_a_guest(alice):
    client, _, running = guest_with_a_win_and_a_running_game()
    form = {"username": "ALICE", "password1": PASSWORD, "password2": PASSWORD}
    assert "is taken" in client.post("/accounts/signup/", form, format="multipart").text
    assert client.get("/api/v1/me/").json()["guest"] is True
    assert running in client.get("/play/").text


def test_signing_in_takes_the_games_along(alice):
    start(alice, 5)
    client, won, running = guest_with_a_win_and_a_running_game()
    client.post("/accounts/login/", {"login": "Alice", "password": PASSWORD}, format="multipart")
    assert on_the_board() == [("alice", won)]
    assert [game.id for game in Game.objects.filter(player=alice).running_solo()] == [running]

    client.post("/accounts/logout/")
    assert client.get("/api/v1/me/").json()["username"] is None
