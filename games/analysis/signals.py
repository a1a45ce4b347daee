"""What analysis asks of the apps above it."""

from typing import NamedTuple

from django.dispatch import Signal


class Embargo(NamedTuple):
    deal: int
    reason: str
    """A sentence for the player who is refused. It must not hold the number."""


embargoes_requested = Signal()
"""`player`, None for a visitor: return an Embargo for each deal that they get no help on now."""
