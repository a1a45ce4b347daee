from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from common.days import today
from games.analysis import help as solver_help
from games.analysis.help import record_help
from games.analysis.matching import Cards
from games.analysis.text import write_board
from games.engine import Card, Position, deal
from games.records.models import Game
from games.tournaments.daily import draw_daily, start_daily
from tests.analysis.samples import part_way, post
from tests.leaderboards.support import get
from tests.support.lines import WINNING_LINES
from tests.support.players import PASSWORD, client_for, make_user, play, start, win
from tests.support.races import Room
from tests.support.threads import at_once

START = deal(617)
SWAPPED = {Card.parse("7D"): Card.parse("7H"), Card.parse("7H"): Card.parse("7D")}
DISGUISES = {
    "as dealt": START,
    "reordered": replace(START, columns=START.columns[::-1]),
    "mid-game": part_way(617, 25).position,
    "colours swapped": Position.opening([[Card(c ^ 1) for c in col] for col in START.columns]),
    "two cards swapped": Position.opening(
        [[SWAPPED.get(c, c) for c in col] for col in START.columns]
    ),
}


def is_assisted(game_id):
    return Game.objects.get(pk=game_id).assisted


def new_game(client, number):
    return post(client, "games/", deal=number).json()["id"]


def sign_in(client, user):
    form = {"login": user.username, "password": PASSWORD}
    assert client.post("/accounts/login/", form, format="multipart").status_code == 302


@pytest.mark.parametrize("kind", ["hint", "verdict"])
def test_help_marks_this_game_and_later_ones_but_no_others(alice, bob, kind):
    earlier, game = win(alice, 1), start(alice, 1)
    post(client_for(alice), f"games/{game.id}/{kind}/")
    assert is_assisted(game.id)
    assert win(alice, 1).assisted
    assert not is_assisted(earlier.id)
    assert not start(alice, 2).assisted
    assert not start(bob, 1).assisted


def test_a_hinted_win_stays_off_the_boards_however_the_deal_is_played_again(alice, commit_hooks):
    game = start(alice, 1)
    post(client_for(alice), f"games/{game.id}/hint/")
    game = play(game, ["1a", "restart"])
    assert client_for(alice).get(f"/api/v1/games/{game.id}/").json()["assisted"]
    play(game, WINNING_LINES[1])
    win(alice, 1)
    win(make_user("carol"), 1)
    board = client_for().get("/api/v1/leaderboards/deals/1/").json()["results"]
    assert [row["username"] for row in board] == ["carol"]


def test_todays_daily_gets_no_help_by_number_or_by_its_cards(alice):
    number = draw_daily(day=today()).deal
    for body in ({"deal": number}, {"board": write_board(deal(number))}):
        assert post(client_for(), "analysis/", **body).json()["code"] == "help_withheld"
    for game in (start(alice, number), start_daily(player=alice)[0]):
        assert post(client_for(alice), f"games/{game.id}/hint/").json()["code"] == "help_withheld"


@pytest.mark.parametrize(("terms", "strangers_get"), [({}, 403), ({"deal": 617}, 200)])
def test_a_race_withholds_help_from_all_if_rated_or_else_from_its_racers(
    alice, bob, commit_hooks, terms, strangers_get
):
    room = Room(alice, bob, **terms).run(deal=617)
    for body in ({"deal": 617}, {"board": write_board(DISGUISES["mid-game"])}):
        assert post(client_for(alice), "analysis/", **body).status_code == 403
        assert post(client_for(), "analysis/", **body).status_code == strangers_get
    room.finish(alice, bob)
    assert post(client_for(alice), "analysis/", deal=617).status_code == 200


def test_a_review_marks_the_viewers_later_games_and_not_the_reviewed_one(alice, bob):
    game = win(alice, 617)
    post(client_for(alice), f"games/{game.id}/review/")
    post(client_for(bob), f"games/{game.id}/review/")
    assert not is_assisted(game.id)
    assert start(alice, 617).assisted
    assert start(bob, 617).assisted


@pytest.mark.parametrize("disguise", DISGUISES)
def test_help_on_a_pasted_layout_marks_its_deal(alice, disguise):
    game = start(alice, 617)
    post(client_for(alice), "analysis/", board=write_board(DISGUISES[disguise]))
    assert is_assisted(game.id)
    assert start(alice, 617).assisted
    assert not start(alice, 618).assisted


def test_unrelated_deals_are_not_taken_for_one_another():
    seen = [Cards.of(None, part_way(617, count).position) for count in range(0, 62, 4)]
    assert not any(cards.match(Cards(other)) for other in range(1, 400) for cards in seen)


def test_what_is_free_marks_nothing(alice):
    client = client_for(alice)
    assert client.get("/api/v1/deals/617/facts/").status_code == 200
    assert post(client, "imports/preview/", deal=617, solution="83").status_code == 200
    assert not start(alice, 617).assisted


def test_a_visitors_help_follows_them_into_their_first_game(db):
    client = client_for()
    post(client, "analysis/", deal=617)
    assert not User.objects.exists()
    assert not is_assisted(new_game(client, 1))
    assert is_assisted(new_game(client, 617))


def test_a_visitors_help_follows_them_into_their_account(alice):
    game, client = start(alice, 617), client_for()
    post(client, "analysis/", deal=617)
    sign_in(client, alice)
    assert is_assisted(game.id)
    assert start(alice, 617).assisted


def test_a_guests_help_follows_them_into_their_account(alice):
    before, client = win(alice, 1), client_for()
    post(client, f"games/{new_game(client, 1)}/hint/")
    after = win(alice, 1, seconds=30)
    sign_in(client, alice)
    assert (is_assisted(before.id), is_assisted(after.id)) == (False, True)
    assert get("leaderboards/deals/1")["results"][0]["game"] == before.id
    assert start(alice, 1).assisted


def test_a_visitors_help_takes_a_later_win_off_the_boards_when_they_sign_in(alice):
    post(client := client_for(), "analysis/", deal=1)
    win(alice, 1)
    assert get("leaderboards/deals/1")["results"]
    sign_in(client, alice)
    assert get("leaderboards/deals/1")["results"] == []


def test_signing_out_to_win_does_not_shake_off_help(alice):
    post(client_for(alice), "analysis/", deal=1)
    guest = client_for()
    game_id = new_game(guest, 1)
    assert (
        post(guest, f"games/{game_id}/moves/", version=0, moves=WINNING_LINES[1]).data["time_ms"]
        >= 0
    )
    sign_in(guest, alice)
    assert is_assisted(game_id)


def test_a_game_dealt_while_help_is_recorded_is_marked(postgres, alice):
    for number in range(1, 11):
        at_once(
            lambda n=number: start(alice, n),
            lambda n=number: record_help(player=alice, cards=Cards(n)),
        )
    assert not alice.games.filter(assisted=False).exists()


@pytest.mark.parametrize("disguise", DISGUISES)
def test_an_embargo_holds_for_a_pasted_layout(db, embargo, disguise):
    embargo(617)
    board = write_board(DISGUISES[disguise])
    for route in ("analysis/", "analysis/review/", "imports/"):
        answer = post(client_for(), route, board=board)
        assert (answer.status_code, answer.json()["detail"]) == (403, "Not today.")
    assert post(client_for(), "imports/preview/", board=board).json()["deal"] is None


def test_an_embargo_holds_by_number_and_marks_nothing(alice, embargo):
    won, game, client = win(alice, 617), start(alice, 617), client_for(alice)
    embargo(617)
    assert post(client, "analysis/", deal=617, cells=3).status_code == 403
    for route in (f"{game.id}/hint", f"{game.id}/verdict", f"{won.id}/review"):
        assert post(client, f"games/{route}/").json()["code"] == "help_withheld"
    assert not is_assisted(game.id)
    assert post(client, "analysis/", deal=1, cells=3).status_code == 200


def test_a_secret_number_is_not_given_for_its_cards(alice, bob):
    until = timezone.now() + timedelta(minutes=5)
    secret = win(alice, 617, secret_deal=True, private_until=until)
    for route in ("analysis/", "imports/preview/", "imports/"):
        assert post(client_for(bob), route, board=write_board(START)).json()["deal"] is None
    assert post(client_for(alice), f"games/{secret.id}/review/").status_code == 403


def test_refused_questions_count_against_the_limit(db, embargo, rate_limits, monkeypatch):
    monkeypatch.setattr(solver_help, "QUESTIONS", replace(solver_help.QUESTIONS, rate="2/hour"))
    embargo(617)
    statuses = [post(client_for(), "analysis/", deal=617).status_code for _ in range(3)]
    assert statuses == [403, 403, 429]
