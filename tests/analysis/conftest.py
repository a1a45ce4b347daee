import pytest

from games.analysis.signals import Embargo, embargoes_requested


@pytest.fixture
def embargo():
    """`embargo(617)` refuses help on that deal to everyone; `only=alice` to one player."""
    held = []

    def list_them(player, **kwargs):
        return [Embargo(deal, "Not today.") for deal, only in held if only in (None, player)]

    embargoes_requested.connect(list_them)
    yield lambda deal, only=None: held.append((deal, only))
    embargoes_requested.disconnect(list_them)
