import random
from datetime import timedelta

import time_machine
from django.test import Client
from django.utils import timezone

from games.moderation.models import Action, Category, Flag
from games.moderation.services.deciding import decide
from games.moderation.services.reporting import report
from games.moderation.targets import Target
from tests.support.lines import WINNING_LINES
from tests.support.players import play, start


def act(moderator, action, thing, reason="Because I looked.", **terms):
    target = Target.of(thing)
    return decide(moderator=moderator, target=target, action=Action(action), reason=reason, **terms)


def complain(reporter, thing, text=""):
    return report(
        reporter=reporter, target=Target.of(thing), category=Category.OTHER, text=text
    ).case


def browser_of(user):
    """Posts forms, where `client_for` posts JSON."""
    client = Client()
    client.force_login(user)
    return client


def human_gaps(median_ms, seed=1):
    chance = random.Random(seed)
    while True:
        yield round(median_ms * chance.lognormvariate(0, 0.5))


def win_in_batches(player, batches, deal=1, **terms):
    """Each batch is (milliseconds since the one before, moves)."""
    batches = list(batches)
    began = timezone.now() - timedelta(milliseconds=sum(gap for gap, _ in batches))
    with time_machine.travel(began, tick=False) as clock:
        game = start(player, deal, **terms)
        for gap_ms, moves in batches:
            clock.shift(timedelta(milliseconds=gap_ms))
            game = play(game, moves)
    game.refresh_from_db()
    assert game.status == "won"
    return game


def win_move_by_move(player, gaps, deal=1, line=None, **terms):
    moves = ([move] for move in line or WINNING_LINES[deal])
    return win_in_batches(player, zip(gaps, moves, strict=False), deal, **terms)


def flags_of(game):
    return set(Flag.objects.filter(case__game=game).values_list("rule", flat=True))
