from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import friends
from accounts.limits import Limit
from accounts.models import User
from accounts.notifications import notify, tell
from common.errors import ConflictError, ForbiddenError
from common.language import filled
from games.races.models import Invitation, Phase, Race
from games.races.services.changing import require_phase, seat_of
from games.races.services.lobby import open_room

INVITATIONS = Limit("invitations", "60/10 minutes", gettext_lazy("Too many invitations."))


@transaction.atomic
def challenge(*, player: User, friend: User) -> Race:
    race = open_room(host=player)
    invite(race=race, player=player, friend=friend)
    return race


def invite(*, race: Race, player: User, friend: User) -> None:
    seat_of(race, player)
    require_phase(race, Phase.LOBBY)
    # Blocking ends a friendship, so this also keeps a blocked player away.
    if not friends.are_friends(player, friend):
        raise ForbiddenError("not_friends", _("You can invite friends. Send anyone else the link."))
    if race.entrants.filter(player=friend).exists():
        detail = _("%(name)s is already in this room.") % {"name": friend.name}
        raise ConflictError("already_entered", detail)
    INVITATIONS.hit(player.pk)
    if player.pk == race.host_id:
        friend.removed_from.remove(*friend.removed_from.filter(room=race.room))
    invitation, _created = race.invitations.update_or_create(
        recipient=friend, defaults={"sender": player, "answered": False}
    )
    notify(friend, "invitation", **_invitation_json(invitation))


def decline(*, race: Race, player: User) -> None:
    for invitation in race.invitations.filter(recipient=player, answered=False):
        invitation.answered = True
        invitation.save(update_fields=["answered"])
        text = filled(gettext_lazy("%(name)s cannot race right now."), name=player.name)
        tell(invitation.sender, text)


def waiting_invitations(user: User) -> list[dict[str, Any]]:
    waiting = user.invitations.filter(
        answered=False, race__in=Race.objects.lobbies(), sender__in=friends.friend_ids(user)
    )
    latest = waiting.select_related("race", "sender").order_by("-pk")[:3]
    return [{"type": "invitation", **_invitation_json(invitation)} for invitation in latest]


def _invitation_json(invitation: Invitation) -> dict[str, Any]:
    return {"code": invitation.race.code, "sender": invitation.sender.as_json()}
