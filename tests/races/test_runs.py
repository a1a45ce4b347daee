"""`races/<code>/runs/` costs a bounded amount, and a caller can ask only so often."""

import pytest
from django.db.models import Value

from games.races.api.rooms import MAX_RUN_COMMANDS
from games.races.models import Entrant
from games.races.services import starting
from games.races.services.finishing import settle
from games.races.services.lobby import MAX_RACERS, create_race
from games.records import log
from games.records.models import Game
from tests.support.players import make_user
from tests.support.races import Room


@pytest.fixture
def full_room(db):
    seats = [Entrant(player=make_user(f"racer{n}")) for n in range(MAX_RACERS)]
    race = create_race(entrants=seats, deal=1, time_limit_s=7200)
    starting.start(race=race)
    room = Room.at(race.code).let_pass(8000)
    settle(race=room.race)
    return room


def test_the_longest_answer_is_near_a_megabyte(full_room):
    full_room.race.games.update(
        version=MAX_RUN_COMMANDS,
        log=Value("restart@7199999 " * MAX_RUN_COMMANDS),
        home_over_time=[[7199999, 51]] * (log.MAX_POINTS + 52),
    )
    assert 1_000_000 < len(full_room.get(path="runs/").content) < 1_400_000


def test_a_log_that_is_too_long_to_send_is_not_read(full_room, monkeypatch):
    full_room.race.games.update(version=MAX_RUN_COMMANDS + 1, log="unreadable")
    fields, from_db = set(), Game.from_db

    def noting(db, names, values):
        fields.update(names)
        return from_db(db, names, values)

    monkeypatch.setattr(Game, "from_db", noting)
    monkeypatch.setattr(Game, "refresh_from_db", None)
    assert {run["commands"] for run in full_room.get(path="runs/").json()["results"]} == {None}
    assert fields & {"start", "log", "done", "undone"} == {"start"}


@pytest.mark.parametrize("signed_in", [True, False])
def test_a_caller_can_ask_thirty_times_a_minute(settings, alice, bob, signed_in):
    room = Room(alice, bob, deal=1).run().finish(alice, bob)
    settings.FREECELL_RATE_LIMITS = True
    answers = [room.get(alice if signed_in else None, "runs/").status_code for _ in range(31)]
    assert answers == [200] * 30 + [429]
    assert room.get(bob, "runs/").status_code == 200
