"""The steps of a game's end happen once and in order, whatever dies."""

import signal
import subprocess
import sys
from datetime import timedelta

import pytest
import time_machine
from django.db import OperationalError
from django.utils import timezone

from games.leaderboards import services as boards
from games.leaderboards.models import Win
from games.moderation.models import Decision, Notice
from games.races.models import Rating
from games.records.models import Game
from games.records.services import ending
from tests.leaderboards.support import get, lose, names, values
from tests.support.players import win
from tests.support.races import Room
from tests.support.reference import ROOT
from tests.support.server import Server
from tests.support.threads import at_once


def a_little_later():
    return time_machine.travel(timezone.now() + ending.CLAIM + ending.HEAD_START)


@pytest.mark.server
@pytest.mark.parametrize(
    ("step", "seconds"), [*((step, 90) for step in range(-1, len(ending.STEPS) + 1)), (1, 1)]
)
def test_a_process_killed_between_two_steps(transactional_db, settings, alice, bob, step, seconds):
    """A win in one second is held."""
    settings.FREECELL_FAIR_PLAY, is_held = True, seconds == 1
    room = Room(alice, bob).run(deal=1).let_pass(seconds)
    room.do(bob, "forfeit")
    command = [sys.executable, "-m", "tests.support.dying", room.game_of(alice).pk, str(step)]
    environment = Server(None, FREECELL_FAIR_PLAY="on").environment
    assert subprocess.call(command, cwd=ROOT, env=environment) == -signal.SIGKILL

    for _ in range(2):
        with a_little_later():
            ending.finish_overdue_games()
        game = room.game_of(alice)
        assert (game.standing, game.due_at) == ("held" if is_held else "counted", None)
        assert Decision.objects.count() == Notice.objects.count() == is_held
        assert values("wins") == ({} if is_held else {"alice": 1})
        assert [get("players/alice")[total] for total in ("played", "won")] == [1, 1]
        assert room.column("place") == {"alice": 1, "bob": 2}
        assert list(Rating.objects.values_list("races", flat=True)) == [1, 1]


def test_no_win_shows_before_it_is_examined_even_if_its_player_is_recounted(alice, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ending, "STEPS", [lambda game: 1 / 0])
        game = win(alice)
    boards.recount(player_id=alice.pk)
    assert names("deals/1") == []
    assert not Game.objects.ranked().exists()
    assert get(f"games/{game.id}/standing", alice)["state"] == "pending"

    with a_little_later():
        ending.finish_overdue_games()
    assert names("deals/1") == ["alice"]


@pytest.mark.parametrize(("fault", "is_traced"), [(OperationalError, False), (KeyError, True)])
def test_a_step_that_fails_does_not_fail_the_move(alice, monkeypatch, caplog, fault, is_traced):
    def fail(game):
        raise fault("gone")

    monkeypatch.setattr(ending, "STEPS", [fail])
    assert win(alice).status == "won"
    assert Game.objects.get().due_at
    assert ("gone" in caplog.text, "Traceback" in caplog.text) == (True, is_traced)


def test_a_claimed_game_is_left_alone_and_one_that_ended_earlier_is_counted_in_its_place(
    alice, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(ending, "STEPS", [lambda game: 1 / 0])
        lose(alice, picked=True)
    win(alice, picked=True)
    ending.finish_overdue_games()
    assert get("players/alice")["played"] == 1

    with a_little_later():
        ending.finish_overdue_games()
    assert (get("players/alice")["played"], values("streak")) == (2, {"alice": 1})


def test_of_processes_that_find_a_due_game_at_once_one_runs_the_steps(postgres, alice, monkeypatch):
    game, runs = win(alice), []
    Game.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    monkeypatch.setattr(ending, "STEPS", [runs.append, *ending.STEPS])
    at_once(*[ending.finish_overdue_games] * 4)
    assert runs == [game]
    assert Win.objects.count() == 1
