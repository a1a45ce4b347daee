"""`python -m tests.support.dying GAME N`: win that game, and be killed before step N of its end."""

import os
import signal
import sys

import django

django.setup()

from games.records.models import Game  # noqa: E402
from games.records.services import ending, playing  # noqa: E402
from tests.support.lines import WINNING_LINES  # noqa: E402
from tests.support.players import play  # noqa: E402


def die(game):
    os.kill(os.getpid(), signal.SIGKILL)


game, step = Game.objects.get(pk=sys.argv[1]), int(sys.argv[2])
if step < 0:
    playing.finish = die  # Before the claim.
else:
    ending.STEPS.insert(step, die)
play(game, WINNING_LINES[game.deal])
