import pytest
from django.db import transaction


@pytest.fixture
def committed(db, monkeypatch):
    """Run what waits for a commit at once, since the test's own transaction never commits."""
    monkeypatch.setattr(transaction, "on_commit", lambda effect, **options: effect())
