import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.services import delete_account
from games.tournaments import scoring
from games.tournaments.models import Entry, Tournament
from games.tournaments.services import running
from tests.moderation.support import act
from tests.support.players import make_user
from tests.support.tournaments import ROUNDS, refusal_of


@pytest.fixture
def rounds(cup):
    return lambda *players, **terms: cup(*players, **{**ROUNDS, **terms})


def test_all_start_together_and_every_place_earns_points(rounds, alice, bob, carol):
    dan = make_user("dan")
    event = rounds(alice, bob, carol, dan).start()
    games = [event.game_of(player) for player in (alice, bob, carol, dan)]
    assert {(game.deal, game.started_at) for game in games} == {(1, timezone.now())}
    event.play(bob, seconds=30)
    event.play(alice, seconds=10)
    assert refusal_of(event.ask(bob, "next")) == (409, "no_deal_due")
    event.play(carol, moves=12)
    event.let_pass(300 - 41)
    assert event.table("points") == [("bob", 4), ("alice", 3), ("carol", 2), ("dan", 0)]
    assert event.seen_by()["starts_in_ms"] == 20_000
    assert refusal_of(event.ask(dan, "next")) == (409, "no_deal_due")

    event.let_pass(20).win_round(alice, bob, dan, carol)
    assert event.tournament.phase == "finished"
    # Level on points and wins, the two leaders are parted by time.
    assert event.table("rank", "points", "won", "time_ms") == [
        ("bob", 1, 7, 2, 32_000),
        ("alice", 2, 7, 2, 41_000),
        ("carol", 3, 3, 1, 4_000),
        ("dan", 4, 2, 1, 3_000),
    ]


def test_a_round_ends_with_its_last_game(rounds, alice, bob):
    event = rounds(alice, bob).start()
    event.play(alice)
    event.give_up(bob)
    assert event.tournament.round_ends_at is None


def test_a_round_waits_only_a_little_for_those_who_have_made_no_move(rounds, alice, bob, carol):
    event = rounds(alice, bob, carol).start().let_pass(70)
    assert event.seen_by()["wait_ends_in_ms"] is None, "nobody is kept waiting yet"
    event.play(alice)
    assert event.seen_by()["wait_ends_in_ms"] == 20_000
    event.play(bob, moves=1, seconds=19)
    assert event.let_pass(100).seen_by()["wait_ends_in_ms"] is None
    event.play(bob)
    assert event.let_pass(20).tournament.round_ends_at is None

    event.let_pass(20).play(alice, seconds=5)
    assert event.let_pass(54).tournament.phase == "running"
    assert event.let_pass(1).tournament.phase == "finished"


def test_a_latecomer_plays_from_the_next_round_and_a_leaver_keeps_their_points(
    rounds, alice, bob, carol
):
    event = rounds(alice, bob).start()
    event.do(carol, "join")
    assert refusal_of(event.ask(carol, "next")) == (409, "no_deal_due")
    event.do(bob, "leave")
    event.win_round(bob, alice)
    assert refusal_of(event.ask(bob, "next")) == (409, "no_deal_due")
    assert refusal_of(event.ask(make_user("dan"), "join")) == (409, "wrong_phase")
    event.win_round(alice, carol)
    assert event.table("points") == [("alice", 3), ("bob", 2), ("carol", 1)]


def test_an_outage_in_a_break_costs_no_playing_time(rounds, alice):
    event = rounds(alice).start()
    event.play(alice)
    game = event.let_pass(3 * 24 * 3600).game_of(alice)
    assert (game.deal, game.started_at, game.public_deal) == (2, timezone.now(), None)


def test_a_step_that_dies_leaves_nothing_and_is_done_again(rounds, alice, bob, monkeypatch):
    event = rounds(alice, bob)
    with monkeypatch.context() as patch:
        patch.setattr(running, "call_entrants", lambda *_: 1 / 0)
        event.start()
    assert (event.tournament.round, event.tournament.games.count()) == (0, 0)
    event.let_pass(running.CLAIM.total_seconds()).let_pass(1)
    assert (event.tournament.round, event.tournament.games.count()) == (1, 2)


def test_the_slowest_drop_out_down_to_a_final_that_decides_it(rounds):
    a, b, c, d, e, f = players = [make_user(f"player-{name}") for name in "abcdef"]
    event = rounds(*players, deals=3, knockout=True).start()
    assert event.seen_by()["places_that_stay"] == 3
    assert refusal_of(event.ask(make_user("late"), "join")) == (409, "wrong_phase")
    event.win_round(a, b, c, e, d)
    assert refusal_of(event.ask(e, "next")) == (409, "no_deal_due")
    event.win_round(a, c, b)
    assert event.seen_by()["places_that_stay"] == 0
    event.win_round(c, a)
    assert event.table("rank", "out_after") == [
        (player.username, rank, out_after)
        for rank, (player, out_after) in enumerate(
            [(c, 3), (a, 3), (b, 2), (e, 1), (d, 1), (f, 1)], start=1
        )
    ]


@pytest.mark.parametrize("starters", [3, 5, 40, 256])
@pytest.mark.parametrize("deals", [2, 5, 48])
def test_a_knockout_of_any_size_comes_down_to_two(starters, deals):
    field = [starters]
    while staying := scoring.places_that_stay(field[-1], rounds_left=deals - len(field)):
        assert staying < field[-1]
        field.append(staying)
    assert field[-1] == 2


@pytest.mark.parametrize(
    ("deals", "duration_s", "expected"),
    [(1, 10, (10, 10)), (2, 10, (10, 23)), (4, 630, (150, 630))],
)
def test_rounds_share_a_duration(cup, deals, duration_s, expected):
    shown = cup(format="rounds", deals=deals, duration_s=duration_s).seen_by()
    assert (shown["time_limit_s"], shown["duration_s"]) == expected


def test_rounds_that_nobody_attends_end_by_themselves(rounds, alice):
    assert rounds().start().tournament.phase == "finished"
    assert rounds(alice).run_out().table("points", "played") == [("alice", 0, 2)]


def test_starting_a_round_takes_the_same_queries_for_8_as_for_24(rounds, clock):
    players = [make_user(f"player{n}") for n in range(24)]

    def queries_to_start(count):
        tournament = rounds().tournament
        Entry.objects.bulk_create(Entry(tournament=tournament, player=p) for p in players[:count])
        clock.shift(60)
        with CaptureQueriesContext(connection) as queries:
            running.advance_if_due(tournament)
        assert tournament.games.count() == count
        return len(queries)

    assert queries_to_start(24) == queries_to_start(8)


@pytest.mark.parametrize("format_", ["open", "rounds"])
def test_the_first_deal_is_given_while_another_request_has_claimed_the_start(cup, alice, format_):
    event = cup(alice, format=format_)
    event.clock.shift(60)
    Tournament.objects.update(due_at=event.tournament.starts_at + running.CLAIM)
    assert event.game_of(alice) == event.game_of(alice) == event.tournament.games.get()


def test_a_first_move_puts_the_rounds_clock_back(rounds, alice, bob):
    event = rounds(alice, bob).start()
    event.play(alice)
    assert event.seen_by()["wait_ends_in_ms"] == 59_000
    event.play(bob, moves=1)
    shown = event.seen_by()
    assert (shown["wait_ends_in_ms"], shown["ends_in_ms"]) == (None, 298_000)


@pytest.mark.parametrize("gone", ["banned", "deleted"])
def test_a_round_does_not_wait_out_its_time_for_a_player_who_is_gone(
    rounds, alice, bob, root, gone
):
    event = rounds(alice, bob).start()
    event.play(bob, moves=1)
    event.play(alice)
    assert event.let_pass(100).tournament.round_ends_at
    if gone == "banned":
        act(root, "ban", bob)
    else:
        delete_account(user=bob)
    assert event.let_pass(1).tournament.round_ends_at is None
