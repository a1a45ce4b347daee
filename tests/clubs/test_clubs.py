import pytest

from accounts.models import User
from common.errors import NotFoundError
from games.clubs import services
from games.clubs.lookups import visible_club
from games.clubs.models import Joining

pytestmark = pytest.mark.django_db


def test_a_private_club_is_for_its_members_until_it_closes(monkeypatch):
    ann, bob = User.objects.create_user("Ann"), User.objects.create_user("Bob")
    club = services.create_club(owner=ann, name="Office", joining=Joining.INVITE)
    assert visible_club(club.slug, ann).is_run_by(ann)
    for outsider in (bob, None):
        assert not club.has_member(outsider)
        with pytest.raises(NotFoundError):
            visible_club(club.slug, outsider)
    closed = []
    monkeypatch.setattr(services, "CLOSING_STEPS", [closed.append])
    services.close(club)
    assert closed == [club]
    assert not club.has_member(ann)
