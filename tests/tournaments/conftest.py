from functools import partial
from itertools import count

import pytest
import time_machine
from django.utils import timezone

from games.analysis import picking
from tests.support.players import make_user
from tests.support.tournaments import Cup


@pytest.fixture(autouse=True)
def _deals_without_a_search(monkeypatch):
    monkeypatch.setattr(picking, "pick_winnable_deal", count(10_000).__next__)


@pytest.fixture
def clock():
    """It stands still until a test moves it."""
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:
        yield traveller


@pytest.fixture
def olga(db):
    """The organiser."""
    return make_user("olga")


@pytest.fixture
def cup(olga, clock):
    return partial(Cup, olga, clock=clock)


@pytest.fixture
def carol(db):
    return make_user("carol")


@pytest.fixture
def root(db):
    return make_user("root", is_staff=True, is_superuser=True)
