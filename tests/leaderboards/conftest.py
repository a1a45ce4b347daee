from datetime import UTC, datetime

import pytest
import time_machine

from games.leaderboards.models import Daily
from games.leaderboards.periods import today


@pytest.fixture
def noon():
    """Far from midnight, so that the day cannot change under a test."""
    with time_machine.travel(datetime(2027, 3, 10, 12, tzinfo=UTC)) as clock:
        yield clock


@pytest.fixture
def daily(commit_hooks, noon):
    return Daily.objects.create(day=today(), deal=617)
