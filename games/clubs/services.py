"""Founding and closing a club."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from accounts.locks import lock_results
from accounts.models import User
from common.tokens import random_token
from games.clubs.lookups import no_such_club
from games.clubs.models import Club, Joining, Role

CLOSING_STEPS: list[Callable[[Club], None]] = []
"""One transaction, with the site's results and the club locked. It still has its members."""


@transaction.atomic
def create_club(*, owner: User, name: str, joining: Joining = Joining.OPEN) -> Club:
    club = Club.objects.create(slug=new_slug(name), name=name, joining=joining, author=owner)
    club.memberships.create(player=owner, role=Role.OWNER)
    return club


def new_slug(name: str) -> str:
    """Always with a random ending, or a clash would give a private club away."""
    return f"{slugify(name)[:40].strip('-_') or 'club'}-{random_token(6)}"


def lock_club(club: Club) -> None:
    """Brings it up to date, and refuses if it has closed."""
    club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
    if club.closed_at:
        raise no_such_club()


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
