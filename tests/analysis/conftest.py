import pytest

from games.records.competitions import COMPETITIONS, Competition


@pytest.fixture
def embargo(monkeypatch):
    """`embargo(617)` refuses help on that deal to everyone."""
    held = []

    class Exam(Competition):
        why_no_help = "Not today."

        def deals_without_help(self, player):
            return held

    monkeypatch.setitem(COMPETITIONS, "exam", Exam())
    return held.append
