"""What each step of a rated race asks of the database, however many are racing."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.races.services import deadlines, lobby, starting
from games.races.services.rematch import rematch
from games.records.services import ending
from tests.support.lines import WINNING_LINES
from tests.support.players import make_user, play
from tests.support.races import Room

DEAL = 738291
NOT_QUERIES = ("SAVEPOINT", "RELEASE", "SELECT pg_advisory")


@contextmanager
def queries(count):
    with CaptureQueriesContext(connection) as captured:
        yield
    asked = [query["sql"] for query in captured if not query["sql"].startswith(NOT_QUERIES)]
    assert len(asked) == count, "\n".join(sql[:200] for sql in asked)


@pytest.mark.parametrize("size", [2, 16])
def test_each_step_has_a_fixed_number_of_queries(db, settings, monkeypatch, size):
    settings.FREECELL_FAIR_PLAY = True
    monkeypatch.setattr(starting, "pick_winnable_deal", lambda: DEAL)
    first, *middle, last = players = [make_user(f"racer{n}") for n in range(size)]
    room = Room(*players)

    race = room.race
    with queries(2):
        lobby.set_ready(race=race, player=last, ready=True)
    with queries(10):
        starting.start(race=race, player=first)

    game = room.let_pass(60).game_of(first)
    with queries(11):
        play(game, WINNING_LINES[DEAL])
    for player in middle:
        room.do(player, "forfeit")
    game = room.game_of(last)
    with queries(19):
        # By a way round, or it would be held as a copy.
        play(game, ["7a", "ab", "ba", *WINNING_LINES[DEAL][1:]])
    race = room.race
    assert race.rated_at
    assert set(race.games.values_list("standing", flat=True)) == {"counted"}

    with queries(11):
        rematch(race=race, player=first)
    race = room.race
    with queries(1):
        rematch(race=race, player=last)


@pytest.mark.parametrize("running", [1, 8])
def test_periodic_work_reads_no_race_that_is_not_due(alice, bob, running):
    for _ in range(running):
        Room(alice, bob).run(deal=1)
    with queries(2), CaptureQueriesContext(connection) as captured:
        deadlines.meet_race_deadlines()
        ending.finish_overdue_games()
    assert all('"due_at" <=' in query["sql"] for query in captured)
