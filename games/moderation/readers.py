"""Whose notices a request may read."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.utils.crypto import constant_time_compare

from accounts.adapter import REFUSED_KEY
from accounts.models import User
from accounts.players import GUEST_KEY


def banned_player_in(session: SessionBase) -> User | None:
    """The rest of the site takes a banned player for a visitor, but they are owed the reason."""
    pk = session.get(SESSION_KEY) or session.get(GUEST_KEY)
    if pk is None:
        return None
    player = User.objects.filter(pk=pk, is_active=False, deleted_at=None).first()
    if player is None or player.is_guest:
        return player
    still_theirs = constant_time_compare(
        session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash()
    )
    return player if still_theirs else None


def refused_at_sign_in(session: SessionBase) -> User | None:
    """Once, straight after a banned player has given their password."""
    pk = session.pop(REFUSED_KEY, None)
    return User.objects.filter(pk=pk).first() if pk else None
