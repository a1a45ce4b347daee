import random
from datetime import timedelta
from html.parser import HTMLParser

import time_machine
from django.test import Client
from django.utils import timezone

from games.moderation.models import Action, Category, Flag
from games.moderation.services.deciding import decide
from games.moderation.services.reporting import report
from games.moderation.targets import Target
from tests.support.lines import WINNING_LINES
from tests.support.players import PASSWORD, play, start


def act(moderator, action, thing, reason="Because I looked.", **terms):
    target = Target.of(thing)
    return decide(moderator=moderator, target=target, action=Action(action), reason=reason, **terms)


def complain(reporter, thing, text="", category="other"):
    target = Target.of(thing)
    return report(reporter=reporter, target=target, category=Category(category), text=text).case


def form_on(client, path):
    """What a browser would send from the page's main form, if nothing were changed."""
    reader = _FormReader()
    reader.feed(client.get(path).text)
    return reader.fields


class _FormReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields = {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        unsent = attrs.get("type") in ("submit", "checkbox", "radio") and "checked" not in attrs
        if tag == "input" and "name" in attrs and not unsent:
            value = attrs.get("value", "on" if "checked" in attrs else "")
            self.fields.setdefault(attrs["name"], []).append(value)


def browser_of(user):
    """Posts forms, where `client_for` posts JSON."""
    client = Client()
    client.force_login(user)
    if user.is_superuser:  # Or they could not edit accounts.
        client.post("/accounts/reauthenticate/", {"password": PASSWORD})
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
