"""Which clubs a player may see, and what they may do there."""

import re

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import User
from common.errors import ForbiddenError, NotFoundError
from common.text import plain_line
from games.clubs.models import Club, Joining, Membership, Role


def visible_club(slug: str, viewer: User | None, invitation: str = "") -> Club:
    """An outsider cannot tell a private club from none, unless they hold its invitation."""
    if slug.isprintable():
        club = Club.objects.filter(slug=slug.lower(), closed_at=None).first()
        if club and (
            not club.is_private or club.is_opened_by(invitation) or club.has_member(viewer)
        ):
            return club
    raise no_such_club()


def no_such_club() -> NotFoundError:
    detail = _(
        "There is no such club, or it is private. To join a private one, ask for a fresh link."
    )
    return NotFoundError("no_such_club", detail)


def require_admin(club: Club, player: User | None) -> None:
    if not club.is_run_by(player):
        raise ForbiddenError("not_admin", _("That is for the club’s owner and admins."))


def require_owner(club: Club, player: User, refusal: str) -> None:
    if club.role_of(player) != Role.OWNER:
        raise ForbiddenError("not_owner", refusal)


def listed_clubs(viewer: User | None, search: str = "") -> QuerySet[Club]:
    """The largest first, without those whose owner has a block with the viewer."""
    clubs = Club.objects.filter(closed_at=None).exclude(joining=Joining.INVITE)
    if viewer:
        avoided = Membership.objects.filter(role=Role.OWNER, player__in=friends.avoided_ids(viewer))
        clubs = clubs.exclude(pk__in=avoided.values("club"))
    if search := plain_line(search):
        # SQLite's `icontains` ignores case in ASCII only.
        pattern = re.escape(search)
        clubs = clubs.filter(Q(name__iregex=pattern) | Q(description__iregex=pattern))
    return clubs.with_sizes().order_by("-size", "pk")


def clubs_of(player: User, viewer: User | None) -> QuerySet[Club]:
    """Those of the player's clubs that the viewer may see."""
    clubs = Club.objects.visible_to(viewer).filter(pk__in=player.memberships.values("club"))
    return clubs.with_sizes().order_by("name", "pk")


def clubs_asked_by(player: User) -> QuerySet[Club]:
    clubs = Club.objects.visible_to(player).filter(pk__in=player.club_requests.values("club"))
    return clubs.with_sizes().order_by("name", "pk")
