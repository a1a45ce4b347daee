"""Founding, editing and closing a club. `members` has all that changes who is in it."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.locks import lock_players, lock_results
from accounts.models import User
from common.errors import ConflictError, ForbiddenError
from common.tokens import random_token
from games.clubs.lookups import no_such_club, require_admin, require_owner
from games.clubs.models import (
    MAX_DESCRIPTION_LENGTH,
    MAX_NAME_LENGTH,
    Club,
    Joining,
    Role,
    new_invitation,
)
from games.clubs.words import clean_description, clean_name

MAX_CLUBS = 50
NEW_CLUBS = Limit("new clubs", "20/day", gettext_lazy("Too many new clubs."))
CHANGES = Limit("changes to clubs", "120/minute", gettext_lazy("Too many changes to clubs."))

CLOSING_STEPS: list[Callable[[Club], None]] = []
"""One transaction, with the site's results and the club locked. It still has its members."""


def create_club(
    *, owner: User, name: str, joining: str = Joining.OPEN, description: str = ""
) -> Club:
    club = Club(
        name=clean_name(name, MAX_NAME_LENGTH),
        description=clean_description(description, MAX_DESCRIPTION_LENGTH),
        joining=joining,
        author=owner,
    )
    club.slug = new_slug(club.name)
    NEW_CLUBS.hit(owner.pk)
    with transaction.atomic():
        lock_newcomer(owner)
        require_room_for_a_club(owner, club)
        club.save()
        club.memberships.create(player=owner, role=Role.OWNER)
    return club


def new_slug(name: str) -> str:
    """Always with a random ending, or a clash would give a private club away."""
    return f"{slugify(name)[:40].strip('-_') or 'club'}-{random_token(6)}"


@transaction.atomic
def edit_club(
    *,
    club: Club,
    by: User,
    name: str | None = None,
    description: str | None = None,
    joining: str | None = None,
) -> None:
    lock_as_admin(club, by)
    words = (club.name, club.description)
    if name not in (None, club.name):
        club.name = clean_name(name or "", MAX_NAME_LENGTH)
    if description is not None:
        club.description = clean_description(description, MAX_DESCRIPTION_LENGTH)
    if (club.name, club.description) != words:
        club.author = by
    if joining and joining != club.joining:
        require_owner(club, by, _("Only the club’s owner can change who can join."))
        club.joining = joining
        if club.is_private:
            club.requests.all().delete()
    club.save()


@transaction.atomic
def renew_invitation(*, club: Club, by: User) -> None:
    lock_as_admin(club, by)
    club.invitation = new_invitation()
    club.save(update_fields=["invitation"])


@transaction.atomic
def close_as_owner(*, club: Club, by: User) -> None:
    lock_results()
    lock_club(club)
    require_owner(club, by, _("Only the club’s owner can close it."))
    close(club)


@transaction.atomic
def close(club: Club) -> None:
    lock_results()
    lock_club(club)
    for step in CLOSING_STEPS:
        step(club)
    for rows in (club.memberships, club.requests, club.removals):
        rows.all().delete()
    club.closed_at = timezone.now()
    club.save(update_fields=["closed_at"])


def lock_club(club: Club) -> None:
    """Brings it up to date, and refuses if it has closed."""
    club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
    if club.closed_at:
        raise no_such_club()


def lock_as_admin(club: Club, by: User) -> None:
    CHANGES.hit(by.pk)
    lock_club(club)
    require_admin(club, by)


def lock_newcomer(player: User) -> None:
    """Or a ban or a deletion at this moment would miss their new place or role."""
    (locked,) = lock_players(player.pk)
    if locked.is_guest or not locked.is_active:
        raise ForbiddenError("not_signed_in", _("Clubs are for signed-up players."))


def require_room_for_a_club(player: User, club: Club) -> None:
    asked = player.club_requests.exclude(club=club.pk)
    if player.memberships.count() + asked.count() >= MAX_CLUBS:
        detail = _("You can be in %(limit)s clubs, counting requests to join. Leave one first.")
        raise ConflictError("too_many", detail % {"limit": MAX_CLUBS})
