import pytest

from tests.support.players import make_user


@pytest.fixture
def carol(db):
    return make_user("carol")


@pytest.fixture(autouse=True)
def _run_commit_hooks_at_once(request):
    """Inside a test's own transaction nothing commits, so races would never hear of a win."""
    if "transactional_db" not in request.fixturenames:
        request.getfixturevalue("commit_hooks")
