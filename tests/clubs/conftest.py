import pytest

from games.clubs.services import create_club
from games.moderation.models import BlockedName
from tests.moderation.conftest import moderator
from tests.support.players import make_user

__all__ = ["moderator"]


@pytest.fixture(autouse=True)
def _a_blocked_name(db):
    BlockedName.objects.create(text="turnip")


@pytest.fixture
def carol(db):
    return make_user("carol")


@pytest.fixture
def club(alice):
    return create_club(owner=alice, name="Friday Office", description="Third floor")
