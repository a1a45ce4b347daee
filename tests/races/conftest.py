import pytest

from tests.support.players import make_user


@pytest.fixture
def carol(db):
    return make_user("carol")
