from django.db import transaction
from django.dispatch import Signal

from games.records.models import Game


def announce(signal: Signal, game: Game) -> None:
    """Listeners hear after the commit, and one that fails is logged and fails nothing else."""
    transaction.on_commit(lambda: signal.send_robust(sender=Game, game=game))
