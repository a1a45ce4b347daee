"""When help is refused."""

from collections.abc import Iterable
from typing import cast

from django.utils import timezone

from accounts.models import User
from common.errors import ForbiddenError
from games.analysis.signals import Embargo, embargoes_requested
from games.analysis.subjects import Subject
from games.records.models import Game, Status


def embargo_on(subject: Subject, player: User | None) -> Embargo | None:
    for _, embargoes in embargoes_requested.send(sender=Embargo, player=player):
        for embargo in cast("Iterable[Embargo]", embargoes):
            if subject.overlaps(Subject(embargo.deal)):
                return embargo
    return None


def refuse_under_embargo(subject: Subject, player: User | None) -> None:
    if embargo := embargo_on(subject, player):
        raise ForbiddenError("help_withheld", embargo.reason)


def refuse_in_competition(game: Game) -> None:
    """Whatever its organiser says of the deal, a game gets no help before it may be shown."""
    if game.is_private or (game.status == Status.PLAYING and game.closes_at is not None):
        raise ForbiddenError(
            "help_withheld", "There is no help with this game until its race or its day is over."
        )


def may_be_named(deal: int, player: User | None) -> bool:
    """Whether a pasted layout's number can be given without giving away a secret one."""
    hiding = Game.objects.filter(deal=deal, secret_deal=True, private_until__gt=timezone.now())
    return not hiding.exists() and embargo_on(Subject(deal), player) is None
