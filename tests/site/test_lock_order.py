"""All that changes results, at once and on the same players."""

import random
from datetime import timedelta
from functools import partial
from itertools import cycle

import pytest
import time_machine
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.players import GUEST_KEY, bring_the_guest_along
from accounts.services import delete_account
from games.races.models import Race
from games.races.models import ratings as rating_models
from games.races.services.finishing import settle
from games.records.models import Game
from games.records.services import ending
from tests.moderation.support import act
from tests.support.players import make_user, win
from tests.support.races import Room
from tests.support.rebuilding import assert_equal_to_a_rebuild, derived
from tests.support.threads import at_once

ROUNDS = 5


def sign_in(guest, user):
    request = HttpRequest()
    request.session = SessionStore()
    request.session[GUEST_KEY] = guest.pk
    bring_the_guest_along(request, user)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_deadlocks_and_all_equals_a_rebuild(postgres, caplog, monkeypatch, seed):
    monkeypatch.setattr(rating_models, "PROVISIONAL_RACES", 1)  # So that the board has rows.
    chance = random.Random(seed)
    # One moderator's decisions would take turns.
    moderators = cycle([make_user(f"root{n}", is_staff=True, is_superuser=True) for n in range(8)])
    for n in range(ROUNDS + 4):
        make_user(f"player{n}")
    members = User.objects.filter(is_staff=False, is_guest=False, deleted_at=None).order_by("pk")

    def decide(action, model, pk):
        root = next(moderators)
        return lambda: act(root, action, model.objects.get(pk=pk))

    for number in range(ROUNDS):
        able = list(members.filter(is_active=True))[:4]
        guest = make_user(f"Guest-{number}", is_guest=True)
        win(guest, picked=True)
        Room(*able).run(deal=1).finish(*chance.sample(able, len(able)))
        racers = [*chance.sample(able, 3), guest]
        closing = Room(*racers).run(deal=1).finish(guest, racers[0])
        overdue = Room(*chance.sample(able, 3)).run(deal=2).let_pass(900)
        wins = list(Game.objects.filter(status="won").order_by("ended_at"))
        actions = [
            *(partial(closing.advance, player) for player in racers[1:3]),
            partial(settle, race=overdue.race),
            *(
                decide("restore" if game.standing == "voided" else "void", Game, game.pk)
                for game in [*chance.sample(wins[-7:], 2), chance.choice(wins)]
            ),
            *(decide("restore", Game, g.pk) for g in wins if g.standing == "voided"),
            decide(chance.choice(["ban", "bar", "rename"]), User, chance.choice(able).pk),
            *(decide("reinstate", User, banned.pk) for banned in members.filter(is_active=False)),
            partial(sign_in, guest, chance.choice(able)),
            partial(delete_account, user=chance.choice(able)),
        ]
        at_once(*actions[:8], *actions[8:][-5:])

    with time_machine.travel(timezone.now() + timedelta(seconds=30)):
        ending.finish_overdue_games()
    assert not caplog.records, "a step that deadlocks is logged, not raised"
    assert not Game.objects.exclude(due_at=None).exists()
    assert not Race.objects.unsettled().exists()
    assert all(derived())
    assert_equal_to_a_rebuild()
