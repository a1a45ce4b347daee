from functools import partial

import pytest

from games.records.models import Game
from tests.support.players import play, start
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("postgres")


def test_of_simultaneous_batches_at_one_version_exactly_one_applies(alice):
    for _ in range(10):
        game = start(alice)
        results = at_once(*(partial(play, game, [f"{column}a"]) for column in "1234"))
        assert sorted(getattr(result, "code", "ok") for result in results) == [
            *("ok", "stale_version", "stale_version", "stale_version")
        ]
        assert len(Game.objects.get(pk=game.pk).entries()) == 1


def test_simultaneous_copies_of_a_batch_all_succeed_and_apply_once(alice):
    game = start(alice)
    results = at_once(*[partial(play, game, ["1a", "2b"])] * 4)
    assert [result.version for result in results] == [2] * 4
    assert len(Game.objects.get(pk=game.pk).entries()) == 2


def test_simultaneous_new_games_leave_one_running(alice):
    at_once(*[partial(start, alice)] * 4)
    assert (Game.objects.count(), Game.objects.running_solo().count()) == (4, 1)
