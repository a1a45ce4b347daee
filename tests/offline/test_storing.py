"""POST games/offline/."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.services import delete_account, sign_out_everywhere
from accounts.tickets import ticket_for
from games.leaderboards.models import Win
from games.records.models import Game
from games.records.services.offline import MAX_RUNNING
from tests.support.accounts import guest_with_a_game
from tests.support.lines import WINNING_LINES
from tests.support.players import PASSWORD, client_for, play, start
from tests.support.site_settings import set_site
from tests.support.threads import at_once

LINE = WINNING_LINES[617]
ID = "o1234567890a"
HOUR_MS = 3_600_000


def send(client, line=LINE, **changes):
    commands = [{"command": move, "at_ms": 2000 * n} for n, move in enumerate(line, 1)]
    body = {"id": ID, "deal": 617, "elapsed_ms": HOUR_MS, "commands": commands, **changes}
    return client.post("/api/v1/games/offline/", body, content_type="application/json")


def test_a_win_is_stored_once_with_the_devices_time_and_is_on_no_board(alice):
    client = client_for(alice)
    first, again = send(client), send(client, elapsed_ms=2 * HOUR_MS)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    game = Game.objects.get()
    assert (game.status, game.time_ms, game.due_at) == ("won", 2000 * len(LINE), None)
    assert abs(timezone.now() - timedelta(hours=1) - game.started_at) < timedelta(minutes=1)
    assert (first.json()["offline"], first.json()["imported"]) == (True, False)
    assert [row["id"] for row in client.get("/api/v1/players/alice/games/").json()["results"]] == [
        ID
    ]
    assert not Win.objects.exists()
    assert client.get("/api/v1/leaderboards/deals/617/").json()["results"] == []


def test_tabs_that_send_at_one_instant_store_one_game(postgres, alice):
    clients = [client_for(alice) for _ in range(4)]
    answers = at_once(*(lambda client=client: send(client).status_code for client in clients))
    assert sorted(answers) == [200, 200, 200, 201]


def test_sending_again_adds_what_was_played_since_and_an_old_copy_takes_nothing_away(alice):
    client = client_for(alice)
    assert send(client, LINE[:5]).json()["status"] == "playing"
    assert send(client).json()["time_ms"] == 2000 * len(LINE)
    assert send(client, LINE[:5], abandoned=True).json()["status"] == "won"
    assert [entry.command for entry in Game.objects.get().entries()] == LINE


@pytest.mark.parametrize("was_sent_before", [False, True])
def test_a_game_that_was_given_up_is_stored_as_that(alice, was_sent_before):
    if was_sent_before:
        send(client_for(alice), LINE[:3])
    game = send(client_for(alice), LINE[:5], abandoned=True).json()
    assert (game["status"], game["version"]) == ("abandoned", 5)


def test_an_id_names_one_game(alice, bob):
    send(client_for(alice), ["8a"])
    for answer in (
        send(client_for(bob), ["8a"]),
        send(client_for(alice), ["7a"]),
        send(client_for(alice), ["8a"], deal=1),
    ):
        assert (answer.status_code, answer.json()["code"]) == (409, "another_game")


@pytest.mark.parametrize(
    ("line", "changes", "status", "said"),
    [
        (["8a", "7a"], {}, 422, "'index': 1"),
        ([*LINE, "undo"], {}, 422, "already_won"),
        (["zz"], {}, 400, "unreadable"),
        (["8d"], {"free_cells": 3}, 422, "no_such_cell"),
        ([], {"deal": 2**33}, 400, "deal:"),
        ([], {"id": "abcdefghjkmn"}, 400, "id:"),
        ([], {"ticket": "1:member:x"}, 400, "ticket:"),
        (["8a", "undo"] * 5001, {}, 400, "10000"),
    ],
)
def test_what_the_engine_or_the_form_refuses_is_not_stored(alice, line, changes, status, said):
    answer = send(client_for(alice), line, **changes)
    assert answer.status_code == status
    assert said in str(answer.json())
    assert not Game.objects.exists()


@pytest.mark.parametrize("elapsed_ms", [0, 10**30])
def test_a_wrong_clock_on_the_device_gives_a_game_in_the_past(alice, elapsed_ms):
    commands = [{"command": "8a", "at_ms": 10**30}, {"command": "7b", "at_ms": 5}]
    send(client_for(alice), commands=commands, elapsed_ms=elapsed_ms, abandoned=True)
    game = Game.objects.get()
    assert game.started_at <= game.ended_at <= timezone.now()
    assert game.entries()[0].at_ms <= game.entries()[1].at_ms


def test_it_leaves_a_ranked_game_running_and_dealing_asks_about_both(alice):
    client = client_for(alice)
    ranked = play(start(alice, 1, started_at=timezone.now() - timedelta(days=1)), ["1a"])
    send(client, LINE[:5])
    assert Game.objects.filter(status="playing").count() == 2
    assert client.get("/api/v1/games/current/").json()["game"]["id"] == ranked.id
    assert client.get("/play/").context["opening"]["record"]["game"]["id"] == ID

    asked = client.post("/api/v1/games/", {"give_up": [ranked.id]}).json()
    assert (asked["code"], asked["game"]["id"]) == ("game_in_progress", ID)


def test_only_a_few_stay_running(alice):
    for n in range(MAX_RUNNING + 1):
        send(client_for(alice), ["8a"], id=f"o{n:011}", elapsed_ms=HOUR_MS - 60_000 * n)
    assert [game.id for game in Game.objects.filter(status="abandoned")] == [f"o{0:011}"]


def test_it_goes_to_its_player_whoever_sends_it(alice, bob, client):
    send(client_for(bob), ticket=ticket_for(alice))
    send(client, ticket=ticket_for(alice), id="o0000000000b")
    assert alice.games.count() == 2
    assert User.objects.count() == 2


def test_a_ticket_ends_with_the_sessions_but_its_player_can_still_send_the_game(alice, bob):
    ticket = ticket_for(alice)
    made_up = ticket_for(bob).replace(f"{bob.pk}:", f"{alice.pk}:", 1)
    assert send(client_for(bob), ticket=made_up).json()["code"] == "not_its_player"
    sign_out_everywhere(user=alice)
    assert send(client_for(bob), ticket=ticket).json()["code"] == "not_its_player"
    assert send(client_for(alice), ticket=ticket).status_code == 201


def test_nothing_is_stored_for_a_banned_suspended_or_deleted_player(alice, bob):
    ticket, row = ticket_for(alice), User.objects.filter(pk=alice.pk)
    row.update(is_active=False)
    assert send(client_for(bob), ticket=ticket).json()["code"] == "banned"
    row.update(is_active=True, suspended_until=timezone.now() + timedelta(days=1))
    assert send(client_for(bob), ticket=ticket).json()["code"] == "suspended"
    delete_account(user=alice)
    assert send(client_for(bob), ticket=ticket).json()["code"] == "not_its_player"
    assert not Game.objects.exists()


def test_a_visitors_game_makes_a_guest_unless_the_site_has_none(db, client):
    set_site(allows_guests=False)
    assert send(client).json()["code"] == "guests_off"
    set_site(allows_guests=True)
    assert send(client).json()["player"]["guest"]


def test_a_guests_game_follows_them_to_their_account_and_to_no_other(alice, bob):
    browser, _ = guest_with_a_game()
    guest = User.objects.get(is_guest=True)
    ticket = ticket_for(guest)
    assert send(client_for(bob), ticket=ticket).json()["player"]["username"] == guest.username

    browser.post("/accounts/login/", {"login": "alice", "password": PASSWORD}, format="multipart")
    assert send(browser, ticket=ticket).status_code == 200
    send(browser, ticket=ticket, id="o0000000000b")
    assert alice.games.filter(offline=True).count() == 2
