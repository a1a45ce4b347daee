"""An open tournament, from being made to its results."""

import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import engine, solver
from games.leaderboards.models import Measure, Score
from games.records.models import Game
from games.tournaments.models import Entry, terms
from games.tournaments.services import running
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, make_user, play, start, win
from tests.support.tournaments import OPEN, answer_of, refusal_of


def test_most_deals_won_then_least_time_and_equals_share_a_rank(cup, alice, bob, carol):
    dan, eve = make_user("dan"), make_user("eve")
    arena = cup(alice, bob, carol, dan)
    assert arena.seen_by()["phase"] == "scheduled"
    assert refusal_of(arena.ask(alice, "next")) == (409, "wrong_phase")
    arena.start().do(eve, "join")
    for player, seconds in ((bob, 100), (bob, 200), (alice, 40), (carol, 40), (dan, 41)):
        arena.play(player, seconds=seconds)
    arena.give_up(alice)
    expected = [("bob", 1, 2, 300_000), ("alice", 2, 1, 40_000), ("carol", 2, 1, 40_000)]
    expected += [("dan", 4, 1, 41_000), ("eve", 5, 0, 0)]
    assert arena.table("rank", "won", "time_ms") == expected
    assert refusal_of(arena.ask(alice, "next")) == (409, "no_deal_due")

    assert arena.run_out().tournament.phase == "finished"
    assert arena.table("rank", "won", "time_ms") == expected
    assert refusal_of(arena.ask(eve, "next")) == (409, "wrong_phase")


def test_next_gives_the_running_game_and_a_deal_ends_by_its_own_clock(cup, alice):
    arena = cup(alice, time_limit_s=120).start()
    first = arena.play(alice, moves=3)
    assert arena.game_of(alice) == first
    arena.let_pass(120)
    first.refresh_from_db()
    assert (first.status, first.ended_at) == ("abandoned", first.closes_at)
    assert arena.game_of(alice).deal == 2


def test_the_window_cuts_the_last_deal_short(cup, alice):
    arena = cup(alice, duration_s=600, time_limit_s=300).start().let_pass(500)
    game = arena.game_of(alice)
    arena.clock.shift(100)  # And nothing has looked at it since.
    late = {"version": 0, "moves": WINNING_LINES[1]}
    assert client_for(alice).post(f"/api/v1/games/{game.pk}/moves/", late).status_code == 409
    assert arena.seen_by()["phase"] == "finished"


def test_one_whose_whole_window_fell_in_an_outage_just_ends(cup, alice):
    assert cup(alice).let_pass(9000).tournament.phase == "finished"


def test_it_costs_nobody_their_solo_game_or_their_streak(cup, alice):
    win(alice, 617, picked=True)
    solo = play(start(alice, 5), WINNING_LINES[5][:2])
    arena = cup(alice).start()
    arena.play(alice, moves=2)
    arena.give_up(alice)
    running_game = arena.game_of(alice)
    assert client_for(alice).get("/api/v1/games/current/").json()["game"]["id"] == solo.pk
    start(alice, 617)
    assert arena.game_of(alice) == running_game
    assert Score.objects.get(player=alice, board=Measure.STREAK).value == 1


def test_nothing_gives_a_deal_away_until_the_end(cup, alice, bob, olga):
    arena = cup(alice, bob, deals=5)
    arena.tournament.deals.filter(order=1).update(number=738291)
    arena.tournament.deals.filter(order=5).update(number=1)
    game = arena.start().play(alice)
    copy = win(alice, 738291)
    own_pages = [f"/games/{game.pk}/", f"/api/v1/games/{game.pk}/standing/"]
    own_pages += [f"/api/v1/games/{game.pk}/record/", f"{arena.path}?grid=true"]
    pages = [arena.path, f"{arena.path}?grid=true", f"/tournaments/{arena.code}/", "/"]
    pages += [f"/tournaments/{arena.code}/standings.csv", "/leaderboards/", "/players/alice/"]
    pages += ["/api/v1/players/alice/games/", "/api/v1/leaderboards/wins/"]
    for viewer, paths in ((alice, own_pages), (bob, pages), (olga, pages)):
        for path in paths:
            page = client_for(viewer).get(path)
            text = page.getvalue().decode()
            assert page.status_code == 200, path
            assert "738291" not in text, path
            assert viewer == alice or game.pk not in text, path
    assert client_for().get("/api/v1/leaderboards/deals/738291/").json()["results"] == []
    for hidden in (game, copy):
        assert client_for(bob).get(f"/api/v1/games/{hidden.pk}/").status_code == 404

    board = "\n".join(" ".join(map(str, column)) for column in engine.deal(738291).columns)
    for viewer, path, body in [
        (alice, f"games/{game.pk}/review/", {}),
        (alice, f"games/{arena.game_of(alice).pk}/hint/", {}),
        (None, "analysis/", {"deal": 738291}),
        (bob, "analysis/", {"board": board}),
    ]:
        asked = client_for(viewer).post(f"/api/v1/{path}", body)
        assert refusal_of(asked) == (403, "help_withheld"), path

    shown = arena.run_out().seen_by(grid=True)
    assert shown["deals"] == [738291, 2, 5, 617, 1]
    assert shown["standings"][0]["results"][0]["game"] == game.pk
    assert client_for().get(f"/api/v1/games/{game.pk}/").json()["deal"] == 738291
    assert f"/tournaments/{arena.code}/" in client_for().get(f"/games/{game.pk}/").text
    assert client_for(bob).get(f"/api/v1/games/{copy.pk}/").status_code == 200


def test_par_and_the_csv_follow_the_end(cup, alice, bob):
    arena = cup(alice, bob, deals=1).start()
    game = arena.play(bob, seconds=61)
    arena.run_out()
    running.work_out_pars()
    assert 20 < arena.seen_by()["pars"][0] <= game.moves
    text = client_for().get(f"/tournaments/{arena.code}/standings.csv").getvalue().decode()
    first, second = csv.DictReader(text.splitlines())
    assert (first["username"], first["deal_1_outcome"]) == ("bob", "won")
    assert (first["deal_1_time_ms"], second["rank"], second["deal_1_outcome"]) == ("61000", "2", "")


def test_the_csv_calls_a_guest_by_their_nickname(cup):
    arena = cup(visibility="link")
    arena.do(None, "join", nickname="Aunt May")
    text = client_for().get(f"/tournaments/{arena.code}/standings.csv").getvalue().decode()
    assert [row["name"] for row in csv.DictReader(text.splitlines())] == ["Aunt May"]


@pytest.mark.parametrize("difficulty", [None, "hard"])
def test_its_deals_are_different_and_proved(olga, monkeypatch, difficulty):
    monkeypatch.undo()
    client_for(olga).post("/api/v1/tournaments/", {**OPEN, "deals": 3, "difficulty": difficulty})
    numbers = set(running.Deal.objects.values_list("number", flat=True))
    assert len(numbers) == 3
    for number in numbers:
        assert solver.judge(engine.deal(number)) is solver.Verdict.WINNABLE
        assert not difficulty or solver.fewest_cells(engine.deal(number)).exactly == 3


def test_a_full_one_says_so_and_its_standings_come_in_pages(cup, alice, bob, monkeypatch):
    monkeypatch.setitem(terms.MAX_ENTRANTS, "open", 61)
    arena = cup()
    crowd = [make_user(f"player{n}") for n in range(60)]
    Entry.objects.bulk_create(Entry(tournament=arena.tournament, player=each) for each in crowd)
    arena.do(alice, "join")
    assert refusal_of(arena.ask(bob, "join")) == (409, "tournament_full")
    arena.start().play(crowd[0])
    first = arena.seen_by(alice, page=1)
    assert (len(first["standings"]), first["pages"], first["entry"]["rank"]) == (50, 2, 2)
    assert arena.seen_by(page=2)["standings"][-1]["username"] == "alice"
    assert len(arena.seen_by()["standings"]) == 61
    answer_of(client_for().get(arena.path, {"page": "x"}), 400)


def test_a_win_takes_the_same_queries_in_a_field_of_any_size(cup, alice, bob):
    def queries_of_a_win(arena, player):
        game = arena.start().game_of(player)
        with CaptureQueriesContext(connection) as queries:
            play(game, WINNING_LINES[1])
        assert Game.objects.get(pk=game.pk).due_at is None
        return len(queries)

    small = queries_of_a_win(cup(alice), alice)
    assert queries_of_a_win(cup(bob, *(make_user(f"p{n}") for n in range(20))), bob) == small
