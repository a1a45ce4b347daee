import secrets

from games.engine import IMPOSSIBLE_XP_DEALS


def pick_deal(deals: range) -> int:
    """A deal that nobody can predict, and none of the first million's impossible eight."""
    while (number := deals[secrets.randbelow(len(deals))]) in IMPOSSIBLE_XP_DEALS:
        pass
    return number
