"""What analysis asks of the apps above it."""

from typing import NamedTuple

from django.dispatch import Signal


class Embargo(NamedTuple):
    deal: int
    reason: str
    """A sentence for the player who is refused. It must not hold the number."""


embargoes_requested = Signal()
"""`player`, None for a visitor: return an Embargo for each deal that they get no help on now."""

results_marked = Signal()
"""`player_id`, inside the transaction: games of theirs that had already ended are now assisted."""
