"""Who may look into a room, and so who may ask for a seat."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import User
from common.errors import ForbiddenError, NotFoundError
from games.races.models import Race, Visibility
from games.races.services.finishing import settle


def find_race(code: str) -> Race:
    """The race as it stands now: one that is overdue is settled first."""
    try:
        race = Race.objects.get(code=code)
    except Race.DoesNotExist:
        detail = _("There is no race with that code. Check the link.")
        raise NotFoundError("no_such_race", detail) from None
    if race.is_overdue:
        settle(race=race)
    return race


def visible_race(code: str, viewer: User | None) -> Race:
    require_welcome(race := find_race(code), viewer)
    return race


def latest_race(code: str) -> Race:
    """The rematch that this race's room has come to. A visitor must be welcome in both."""
    first = visible_race(code, None)
    later = Race.objects.filter(room=first.room, previous__isnull=False, pk__gt=first.pk)
    # Only a race that is played, or whose turn it is: a lobby can open while the last still runs.
    is_next = Q(previous__finished_at__isnull=False) | Q(previous__cancelled_at__isnull=False)
    current = later.filter(Q(starts_at__isnull=False) | Q(is_next, cancelled_at=None))
    latest = current.order_by("-pk").first()
    return visible_race(latest.code, None) if latest else first


def require_welcome(race: Race, viewer: User | None) -> None:
    if race.host_id is None or (viewer and race.entrants.filter(player=viewer).exists()):
        return
    assert race.host
    if viewer and friends.has_blocked(race.host, viewer):
        raise not_welcome()
    if race.visibility == Visibility.FRIENDS and not (viewer and _is_expected(race, viewer)):
        raise ForbiddenError("friends_only", _("This room is for its host's friends."))


def not_welcome() -> ForbiddenError:
    return ForbiddenError("not_welcome", _("You cannot enter this room."))


def _is_expected(race: Race, viewer: User) -> bool:
    return (
        (race.host is not None and friends.are_friends(race.host, viewer))
        or race.invitations.filter(recipient=viewer).exists()
        or Race.objects.filter(next=race, entrants__player=viewer).exists()
    )
