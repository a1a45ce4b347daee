from datetime import UTC, datetime

import pytest
import time_machine

from common.days import today
from games.tournaments.models import Daily


@pytest.fixture
def noon():
    """Far from midnight, so that the day cannot change under a test."""
    with time_machine.travel(datetime(2027, 3, 10, 12, tzinfo=UTC)) as clock:
        yield clock


@pytest.fixture
def daily(commit_hooks, noon):
    return Daily.objects.create(day=today(), deal=617)
