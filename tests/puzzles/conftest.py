from concurrent.futures import ThreadPoolExecutor

import pytest

from games.learning.services import stock


@pytest.fixture
def few(monkeypatch):
    """A site with ten shipped puzzles of each kind."""
    shipped = stock.shipped()
    monkeypatch.setattr(stock, "shipped", lambda: shipped[:10] + shipped[-10:])


@pytest.fixture
def mining(settings, monkeypatch):
    """Mining is on, and in this process, whose solver is loaded already."""
    settings.FREECELL_PUZZLE_MINING = True
    monkeypatch.setattr(stock, "_miner", lambda: ThreadPoolExecutor(1))
