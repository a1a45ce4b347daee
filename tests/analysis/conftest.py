import pytest

from games.analysis.signals import Embargo, embargoes_requested


@pytest.fixture
def embargo():
    """`embargo(617)` refuses help on that deal to everyone."""
    held = []

    def list_them(**kwargs):
        return [Embargo(deal, "Not today.") for deal in held]

    embargoes_requested.connect(list_them)
    yield held.append
    embargoes_requested.disconnect(list_them)
