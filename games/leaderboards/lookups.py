"""Turning the parts of an address into what they name."""

from common.errors import NotFoundError
from games import engine
from games.leaderboards.models import Measure


def checked_deal(number: int) -> int:
    if number not in engine.ALL_DEALS:
        last = engine.ALL_DEALS[-1]
        raise NotFoundError("no_such_deal", f"Deals are numbered from 1 to {last:,}.")
    return number


def measure_named(name: str) -> Measure:
    if name not in Measure.values:
        raise NotFoundError("no_such_board", f"The boards are {', '.join(Measure.values)}.")
    return Measure(name)
