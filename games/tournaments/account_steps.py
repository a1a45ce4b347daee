"""What signing in, an export, a deletion and a newly opened page need of tournaments."""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from accounts.locks import lock_results
from accounts.models import User
from common.downloads import in_batches
from common.language import in_every_language
from games.tournaments.models import Series, Tournament
from games.tournaments.models.tournaments import CancelReason
from games.tournaments.services.organising import take_out
from games.tournaments.services.results import place_everyone
from games.tournaments.services.running import HAS_STARTED, about
from games.tournaments.services.series import stop_series

CALLED_FOR = timedelta(minutes=10)


def move_entries(guest: User, user: User) -> None:
    """Where the account has played too, its entry stands, and the guest keeps their own games."""
    if not guest.tournament_entries.exists():
        return
    lock_results()
    theirs = Tournament.objects.filter(pk__in=guest.tournament_entries.values("tournament"))
    for tournament in theirs.select_for_update(no_key=True):
        guests = tournament.entries.get(player=guest)
        accounts = tournament.entries.filter(player=user).first()
        if accounts and (accounts.played or accounts.removed):
            take_out(tournament, guests)
            continue
        if accounts:
            accounts.delete()
        tournament.entries.filter(pk=guests.pk).update(player=user)
        place_everyone(tournament)  # The account may be barred.


def export_tournaments(user: User) -> dict[str, Any]:
    entries = user.tournament_entries.values(
        *("joined_at", "left", "removed", "rank", "won", "time_ms", "points", "season_points"),
        code=F("tournament__code"),
    )
    own = ("code", "name", "description", "created_at")
    return {
        "tournaments": in_batches(entries),
        "tournaments_organised": in_batches(Tournament.objects.filter(organiser=user).values(*own)),
        "series_organised": in_batches(Series.objects.filter(organiser=user).values(*own)),
    }


def leave_every_tournament(user: User) -> None:
    """Results stay, as a deleted player's. What they organised for a club is the club's."""
    lock_results()
    entered = Tournament.objects.not_over().filter(entries__player=user)
    entries = user.tournament_entries.filter(
        tournament__in=list(entered.select_for_update(no_key=True, of=["self"]))
    )
    entered.stop_waiting()
    entries.filter(played=0).delete()
    entries.update(left=True)
    for series in Series.objects.filter(organiser=user, club=None, stopped_at=None):
        stop_series(series=series, reason=CancelReason.ORGANISER_LEFT)


def waiting_calls(user: User) -> list[dict[str, Any]]:
    """For an entrant who opens a page just after the start, and has not moved a card in it."""
    just_started = Tournament.objects.running().filter(starts_at__gt=timezone.now() - CALLED_FOR)
    entries = user.tournament_entries.taking_part().filter(tournament__in=just_started)
    idle = entries.filter(out_after=None, won=0).exclude(game__version__gt=0)
    return [
        {
            "type": "notice",
            "texts": in_every_language(about(it, HAS_STARTED)),
            "url": it.get_absolute_url(),
        }
        for it in (entry.tournament for entry in idle.select_related("tournament"))
    ]
