"""The lock and the checks that the services share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.locks import lock_players
from accounts.models import User
from common.errors import ConflictError, ForbiddenError, NotFoundError
from games.clubs.services import lock_club
from games.tournaments.models import Phase, Terms, Tournament

_PHASE_WORDS = {
    Phase.SCHEDULED: gettext_lazy("This tournament has not started."),
    Phase.RUNNING: gettext_lazy("This tournament has already started."),
    Phase.FINISHED: gettext_lazy("This tournament is over."),
    Phase.CANCELLED: gettext_lazy("This tournament was cancelled."),
}


@contextmanager
def locked(tournament: Tournament) -> Iterator[None]:
    """Lock it and read it again."""
    with transaction.atomic():
        try:
            tournament.refresh_from_db(
                from_queryset=Tournament.objects.select_for_update(no_key=True)
            )
        except Tournament.DoesNotExist:
            raise no_such_tournament() from None
        yield


def lock_organiser(terms: Terms, player: User) -> None:
    """Before saving a new one. Its club may have closed while the deals were being found."""
    lock_players(player.pk)
    if terms.club:
        lock_club(terms.club)


def require_phase(tournament: Tournament, *phases: Phase) -> None:
    if tournament.phase not in phases:
        raise ConflictError("wrong_phase", _PHASE_WORDS[tournament.phase])


def require_organiser(terms: Terms, player: User) -> None:
    if not terms.is_run_by(player):
        detail = (
            _("Only the club’s owner and admins can do that.")
            if terms.club_id
            else _("Only its organiser can do that.")
        )
        raise ForbiddenError("not_organiser", detail)


def no_such_tournament() -> NotFoundError:
    return NotFoundError("no_such_tournament", _("There is no such tournament. Check the link."))
