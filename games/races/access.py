"""Who may look into a room, and so who may ask for a seat."""

from accounts import friends
from accounts.models import User
from common.errors import ForbiddenError, NotFoundError
from games.races.models import Race, Visibility
from games.races.services.finishing import settle


def visible_race(code: str, viewer: User | None) -> Race:
    """The race as it stands now: one that is overdue is settled first."""
    race = Race.objects.select_related("host").filter(code=code).first()
    if race is None:
        raise NotFoundError("no_such_race", "There is no race with that code. Check the link.")
    require_welcome(race, viewer)
    if race.is_overdue:
        settle(race=race)
    return race


def require_welcome(race: Race, viewer: User | None) -> None:
    if viewer and race.entrants.filter(player=viewer).exists():
        return
    if viewer and friends.has_blocked(race.host, viewer):
        raise ForbiddenError("not_welcome", "You cannot enter this room.")
    if race.visibility == Visibility.FRIENDS and not (viewer and _is_expected(race, viewer)):
        raise ForbiddenError("friends_only", "This room is for its host's friends.")


def _is_expected(race: Race, viewer: User) -> bool:
    return (
        friends.are_friends(race.host, viewer)
        or race.invitations.filter(recipient=viewer).exists()
        or Race.objects.filter(next=race, entrants__player=viewer).exists()
    )
