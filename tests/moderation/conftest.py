import pytest
from django.contrib.auth.models import Group

from tests.support.players import make_user


@pytest.fixture
def fair_play(settings, commit_hooks):
    settings.FREECELL_FAIR_PLAY = True


@pytest.fixture
def moderator(db):
    user = make_user("marple", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


@pytest.fixture
def root(db):
    return make_user("root", is_staff=True, is_superuser=True)
