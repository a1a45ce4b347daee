from functools import partial

import pytest

from tests.support.lines import WINNING_LINES
from tests.support.players import play, start
from tests.support.table import Table


@pytest.fixture
def new_page(new_page):
    """Small and still unless a test asks otherwise: without a GPU, drawing is most of the cost."""
    return partial(new_page, viewport={"width": 1440, "height": 640}, reduced_motion="reduce")


@pytest.fixture
def table(page):
    """A visitor at deal 617."""
    return Table(page, "/play/617/")


@pytest.fixture
def animated(new_page):
    return Table(new_page(reduced_motion="no-preference"), "/play/617/")


@pytest.fixture
def nearly_won(new_page, alice):
    """Deal 617 with the last three moves of its winning line to play, animated."""
    play(start(alice, 617), WINNING_LINES[617][:-3])
    return Table(new_page(alice, reduced_motion="no-preference"), "/play/617/")


@pytest.fixture
def laid_out(new_page, alice):
    return partial(Table.laid_out, new_page, alice)
