"""Which tournaments a viewer may open, and which are listed for them."""

from typing import TypeVar

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.models import Block, User
from common.errors import NotFoundError
from games.clubs.models import Club, Joining, Membership
from games.tournaments.models import Entry, Series, Terms, Tournament, Visibility
from games.tournaments.services.locking import no_such_tournament
from games.tournaments.services.running import advance_if_due

Event = TypeVar("Event", Tournament, Series)


def find_tournament(code: str) -> Tournament:
    """As it stands now: whatever is due is done first."""
    tournament = Tournament.objects.select_related("club", "organiser", "series").filter(code=code)
    if found := tournament.first():
        advance_if_due(found)
        return found
    raise no_such_tournament()


def visible_tournament(code: str, viewer: User | None) -> Tournament:
    if may_open(tournament := find_tournament(code), viewer):
        return tournament
    raise no_such_tournament()


def visible_series(code: str, viewer: User | None) -> Series:
    series = Series.objects.select_related("club", "organiser").filter(code=code).first()
    if series and may_open(series, viewer):
        return series
    raise NotFoundError("no_such_series", _("There is no such series. Check the link."))


def may_open(terms: Terms, viewer: User | None) -> bool:
    """For someone who has its code."""
    return not (terms.club and terms.club.is_private) or terms.club.has_member(viewer)


def openable(viewer: User | None) -> Q:
    """`may_open`, for a query."""
    return ~Q(club__joining=Joining.INVITE) | Q(club__in=Club.objects.visible_to(viewer))


def listed(events: QuerySet[Event], viewer: User | None) -> QuerySet[Event]:
    """The public ones, and those of the viewer's own clubs, making or entering."""
    shown = Q(visibility=Visibility.PUBLIC) & (Q(organiser=None) | Q(organiser__is_active=True))
    if viewer is None:
        return events.filter(shown)
    blocks = Block.objects.filter(
        Q(blocker=viewer, blocked=OuterRef("organiser"))
        | Q(blocked=viewer, blocker=OuterRef("organiser"))
    )
    entries = Entry.objects.entered().filter(player=viewer, tournament__club=None)
    entered = entries.values("tournament__series" if events.model is Series else "tournament")
    return events.filter(
        (shown & ~Exists(blocks))
        | Q(club__in=Membership.objects.filter(player=viewer).values("club"))
        | Q(club=None, organiser=viewer)
        | Q(pk__in=entered)
    )


def for_a_list(tournaments: QuerySet[Tournament], viewer: User | None) -> QuerySet[Tournament]:
    """With `entrant_count`, `has_entered` and `winner`, for tournaments/_list.html."""
    entries = Entry.objects.entered().filter(tournament=OuterRef("pk"))
    count = entries.values("tournament").annotate(count=Count("pk")).values("count")
    winners = entries.filter(rank=1, season_points__gt=0, player__is_active=True).order_by("pk")
    return tournaments.select_related("club").annotate(
        entrant_count=Coalesce(Subquery(count), 0),
        has_entered=Exists(entries.filter(player=viewer.pk if viewer else None, left=False)),
        winner=Subquery(winners.values("player__username")[:1]),
    )


def whats_on(viewer: User | None) -> QuerySet[Tournament]:
    """Running and scheduled, soonest first."""
    tournaments = listed(Tournament.objects.not_over(), viewer)
    return for_a_list(tournaments, viewer).order_by("starts_at", "pk")


def latest_results(finished: QuerySet[Tournament], viewer: User | None) -> QuerySet[Tournament]:
    played = Entry.objects.filter(tournament=OuterRef("pk"), played__gt=0)
    return for_a_list(finished.filter(Exists(played)), viewer).order_by("-finished_at")
