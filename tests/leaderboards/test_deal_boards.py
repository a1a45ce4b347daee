from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from games.leaderboards import services
from games.records.models import Game, Standing
from tests.leaderboards.support import get
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, make_user, play, start, win

pytestmark = pytest.mark.usefixtures("commit_hooks")


def board(viewer=None, deal=1, **query):
    response = client_for(viewer).get(f"/api/v1/leaderboards/deals/{deal}/", query)
    assert response.status_code == 200, response.json()
    return response.json()


def names(**query):
    return [row["username"] for row in board(**query)["results"]]


def test_each_player_has_one_row_with_their_best(alice, bob):
    win(alice, seconds=200)
    best = win(alice, seconds=80)
    win(alice, seconds=120)
    win(bob, seconds=100)
    win(bob, deal=2, seconds=10)

    first, second = board()["results"]

    expected = {"rank": 1, "username": "alice", "time_ms": 80_000, "moves": best.moves}
    assert first.items() >= {**expected, "game": best.id}.items()
    assert (second["rank"], second["username"], second["time_ms"]) == (2, "bob", 100_000)


def test_by_moves_a_slow_short_game_beats_a_fast_long_one(alice, bob):
    play(start(alice), ["1a", "ab", "bc", "cd", "restart", "6d", "da", *WINNING_LINES[1][1:]])
    win(bob, seconds=500)

    assert names(by="time") == ["alice", "bob"]
    assert names(by="moves") == ["bob", "alice"]


def test_filters_choose_each_players_best_among_the_wins_that_fit(alice, bob):
    first = win(alice, seconds=300)
    clean = win(alice, seconds=200)
    play(start(alice), ["1a", "undo", *WINNING_LINES[1]])
    start(bob)
    win(bob, seconds=250)

    assert [row["game"] for row in board(first_attempt=1)["results"]] == [first.id]
    assert board(no_undo="true")["results"][0]["game"] == clean.id
    assert names(no_undo="true") == ["alice", "bob"]


def test_periods_follow_utc_days_and_start_the_week_on_monday(alice, bob):
    sunday = datetime(2027, 1, 3, 23, 59, tzinfo=UTC)
    with time_machine.travel(sunday):
        win(alice, seconds=50)
    with time_machine.travel(sunday + timedelta(minutes=2)):
        win(bob, seconds=60)
    with time_machine.travel(sunday + timedelta(days=2)):
        win(alice, seconds=70)
        assert names(period="all") == ["alice", "bob"]
        assert names(period="week") == ["bob", "alice"]
        assert names(period="today") == ["alice"]


@pytest.mark.parametrize(
    "terms",
    [{"assisted": True}, {"rankable": False}, {"standing": "held"}, {"standing": "voided"}],
    ids=str,
)
def test_a_result_that_does_not_count_is_left_out(alice, terms):
    win(alice, **terms)
    assert board(alice) == {"page": 1, "has_next": False, "results": [], "me": None}


def test_a_hint_keeps_the_deal_off_the_board_after_a_reload_and_when_played_again(alice):
    game = start(alice, 1)
    assert client_for(alice).post(f"/api/v1/games/{game.id}/hint/").status_code == 200
    assert game.id in client_for(alice).get("/play/1/").text
    wins = [play(game, WINNING_LINES[1]), win(alice, 1)]

    assert [get(f"games/{won.id}/standing", alice)["state"] for won in wins] == ["assisted"] * 2
    assert names() == get("leaderboards/wins")["results"] == []


def test_voiding_the_best_result_brings_back_the_next_and_restoring_undoes_it(alice):
    slower, best = win(alice, seconds=100), win(alice, seconds=20)
    for standing, shown in [(Standing.VOIDED, slower), (Standing.COUNTED, best)]:
        Game.objects.filter(pk=best.pk).update(standing=standing)
        services.recount(player_id=alice.pk)
        assert [row["game"] for row in board()["results"]] == [shown.id]


@pytest.mark.parametrize(("field", "value"), [("is_active", False), ("is_barred", True)])
def test_saving_a_sanction_takes_a_player_off_and_lifting_it_puts_them_back(
    alice, bob, field, value
):
    win(alice, seconds=50)
    win(bob, seconds=60)

    setattr(alice, field, value)
    alice.save()
    assert names() == ["bob"]
    assert board(bob, page=2)["me"]["rank"] == 1

    setattr(alice, field, not value)
    alice.save(update_fields=[field])
    assert names() == ["alice", "bob"]


def test_a_guest_sees_where_they_would_stand_and_stands_there_after_signing_up(alice, bob):
    guest = make_user("Guest-1", is_guest=True)
    for player, seconds in [(alice, 50), (alice, 55), (guest, 60), (bob, 70)]:
        win(player, seconds=seconds)

    assert names() == ["alice", "bob"]
    assert board(guest)["me"].items() >= {"rank": 2, "listed": False}.items()

    guest.username, guest.is_guest = "carol", False
    guest.save()
    assert names() == ["alice", "carol", "bob"]


@pytest.mark.parametrize("ends", ["on time", "early"])
def test_a_private_result_appears_by_itself_when_it_is_revealed(alice, ends):
    until = timezone.now() + timedelta(hours=1)
    public, private = win(alice, seconds=90), win(alice, seconds=40, private_until=until)
    assert [row["game"] for row in board()["results"]] == [public.id]
    assert board(alice)["me"]["game"] == public.id

    if ends == "early":
        until = timezone.now()
        Game.objects.filter(pk=private.pk).update(private_until=until)
    with time_machine.travel(until):
        assert [row["game"] for row in board()["results"]] == [private.id]


@pytest.mark.parametrize("typed", ["617", " #617 ", "٦١٧"])
def test_the_page_links_each_result_to_its_replay(alice, client, typed):
    game = win(alice, deal=617, seconds=83)
    page = client.get("/leaderboards/", {"deal": typed, "by": "moves"}).text
    assert all(part in page for part in ("alice", "1:23.0", f"/games/{game.id}/"))


@pytest.mark.parametrize("typed", ["0", "-1", "8589934592", "6 17", "x", "\0", "9" * 5000])
def test_a_mistyped_deal_number_is_explained(client, typed):
    response = client.get("/leaderboards/", {"deal": typed})
    assert response.status_code == 400
    assert "numbered from 1 to 8,589,934,591" in response.text


@pytest.mark.parametrize(
    ("path", "status", "detail"),
    [
        ("deals/0/", 404, "numbered from 1"),
        (f"deals/{10**30}/", 404, "numbered from 1"),
        ("deals/1/?by=luck", 400, "by:"),
        ("deals/1/?by=%00", 400, "by:"),
        ("deals/1/?page=0", 400, "page:"),
        (f"deals/1/?page={10**30}", 400, "page:"),
        ("deals/1/?no_undo=perhaps", 400, "no_undo:"),
        ("luck/", 404, "The boards are"),
        ("streak/?period=week", 400, "all time only"),
    ],
)
def test_a_bad_request_names_its_cause(client, path, status, detail):
    response = client.get(f"/api/v1/leaderboards/{path}")
    assert response.status_code == status
    assert detail in response.json()["detail"]
