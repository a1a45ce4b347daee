"""What an export and a deletion need of clubs. A guest is in none, so signing in needs nothing."""

from typing import Any

from django.db.models import F

from accounts.models import User
from games.clubs.members import pass_clubs_on
from games.clubs.models import Club


def export_clubs(user: User) -> dict[str, Any]:
    names = {"slug": F("club__slug"), "name": F("club__name")}
    removals = user.club_removals.filter(club__in=Club.objects.visible_to(user))
    memberships = user.memberships.values(
        "role", "joined_at", **names, description=F("club__description")
    )
    return {
        "clubs": list(memberships),
        "club_requests": list(user.club_requests.values("created_at", **names)),
        "club_removals": list(removals.values("created_at", **names)),
    }


def leave_every_club(user: User) -> None:
    pass_clubs_on(user)
    for rows in (user.memberships, user.club_requests, user.club_removals):
        rows.all().delete()
    for club in Club.objects.filter(author=user).exclude(closed_at=None):
        club.reset_words()
