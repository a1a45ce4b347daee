"""What signing in, an export and a deletion do to races."""

from typing import Any

from django.db.models import F

from accounts.locks import lock_results
from accounts.models import User
from common.broadcasts import publish
from common.downloads import in_batches
from games.races.models import Race
from games.races.services.lobby import leave


def move_seats(guest: User, user: User) -> None:
    """Where both had a seat, the guest's stays the guest's, as its game does."""
    guest.chat_messages.update(author=user)
    user.removed_from.add(*guest.removed_from.all())
    if not guest.entries.exists():
        return  # So that most sign-ins hold up no race's end.
    lock_results()
    races = Race.objects.filter(pk__in=guest.entries.values("race"))
    races.update(version=F("version") + 1)
    for race in races.unsettled():
        publish(race.topic, "changed")
    guest.entries.exclude(race__in=user.entries.values("race")).update(player=user)
    guest.hosted_races.update(host=user)
    for race in races.lobbies():
        leave(race=race, player=guest)


def export_races(user: User) -> dict[str, Any]:
    races = user.entries.values(
        *("game", "place", "forfeited", "head_start_s", "rating_before", "rating_after"),
        code=F("race__code"),
    )
    chat = user.chat_messages.values("text", "created_at", code=F("race__code"))
    return {"races": in_batches(races), "chat": in_batches(chat)}


def forget_chat_and_invitations(user: User) -> None:
    user.chat_messages.update(text="", hidden=True)
    user.invitations.all().delete()
    user.removed_from.clear()
    user.races_left.clear()
