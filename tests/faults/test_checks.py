"""The harness's checks, shown records that are wrong in each of the ways that they look for."""

from types import SimpleNamespace

import pytest

from benchmarks.faults.checks import problems
from games import engine
from tests.support.lines import WINNING_LINES

LINE = WINNING_LINES[1]


def seat(commands, place):
    play = engine.Play.begin(engine.deal(1)).apply_all(map(engine.parse_command, commands))
    won = play.position.is_won
    return {
        "start": play.start.encode(),
        "log": [[command, 1000] for command in commands],
        "version": len(commands),
        "position": play.position.encode(),
        "moves": play.moves,
        "home": play.position.cards_home,
        "status": "won" if won else "abandoned",
        "time_ms": 1000 if won else None,
        "forfeited": False,
        "place": place,
        "rated_races": 1,
        "on_the_boards": won,
    }


def found(*, race=None, stored=None, client=None):
    racer = {
        "code": "abc",
        "player": SimpleNamespace(name="alice"),
        "script": LINE,
        "acknowledged": len(LINE),
        "results_shown": [{"alice": 1, "bob": 2}],
    }
    seats = {"alice": seat(LINE, 1) | (stored or {}), "bob": seat(LINE[:20], 2)}
    races = {"abc": {"phase": "finished", "rated": True, "seats": seats} | (race or {})}
    return " ".join(problems([SimpleNamespace(**racer | (client or {}))], races))


def test_sound_records_pass():
    assert found() == ""


def test_a_later_forfeit_earns_the_higher_place():
    def forfeit(place, at):
        return seat(LINE[:20], place) | {"forfeited": True, "ended_at_us": at}

    def found_if_alice_forfeits(at):
        seats = {"alice": forfeit(1, at), "bob": forfeit(2, 20)}
        return found(race={"seats": seats}, client={"script": LINE[:20], "acknowledged": 20})

    assert found_if_alice_forfeits(30) == ""
    assert "placed 1, but earned 2" in found_if_alice_forfeits(10)


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ({"stored": seat(LINE[:-1], 1)}, f"are not the {len(LINE)} acknowledged"),
        ({"stored": {"log": [[command, 1000] for command in LINE[:1] + LINE]}}, "does not replay"),
        ({"stored": {"position": engine.deal(1).encode()}}, "position is stored as"),
        ({"stored": {"on_the_boards": False}}, "on_the_boards is stored as"),
        ({"stored": {"place": 2}}, "placed 2, but earned 1"),
        ({"stored": {"rated_races": 2}}, "rated 2 times"),
        ({"race": {"phase": "running"}}, "the race is running"),
        ({"client": {"results_shown": []}}, "was shown"),
        (
            {"client": {"results_shown": [{"alice": 2, "bob": 1}]}},
            "was shown",
        ),
    ],
)
def test_each_kind_of_loss_is_noticed(wrong, complaint):
    assert complaint in found(**wrong)
