"""Whose a game played offline is. It may be sent after its player has left the browser.

Every page of a player holds a ticket, which the browser keeps with each such game. A ticket is
good for nothing else, and ends with the player's sessions: at a new password, or on signing out
everywhere.
"""

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.admission import require_admission
from accounts.models import User
from accounts.players import GUEST_KEY, current_player, player_or_new_guest, refuse_if_suspended
from common.errors import ForbiddenError

FORMER_GUEST_KEY = "former_guest_id"


def ticket_for(player: User) -> str:
    return f"{player.pk}:{'guest' if player.is_guest else 'member'}:{_seal(player)}"


def holder_of(ticket: str | None, request: HttpRequest) -> User:
    """Without one, or if its guest has signed in or is gone, whoever is in this browser now."""
    if ticket is None:
        return player_or_new_guest(request)
    number, kind, seal = ticket.split(":")
    holder = User.objects.filter(pk=number, deleted_at=None).first()
    if kind == "guest" and (holder is None or holder.pk == request.session.get(FORMER_GUEST_KEY)):
        return player_or_new_guest(request)
    is_sealed = holder and constant_time_compare(seal, _seal(holder))
    if holder is None or not (is_sealed or holder == current_player(request)):
        detail = _("This game waits until the player who played it signs in here.")
        raise ForbiddenError("not_its_player", detail)
    if holder.is_banned:
        raise ForbiddenError("banned", _("Your account is banned, so you cannot play."))
    refuse_if_suspended(holder)
    require_admission(holder)
    return holder


def remember_the_guest(session: SessionBase, player: User) -> None:
    """So that their games which are still on the device follow the others to the account."""
    if session.get(GUEST_KEY, player.pk) != player.pk:
        session[FORMER_GUEST_KEY] = session[GUEST_KEY]


def _seal(player: User) -> str:
    sealed = f"{player.pk}:{player.get_session_auth_hash()}"
    return salted_hmac("accounts.tickets", sealed, algorithm="sha256").hexdigest()[:32]
