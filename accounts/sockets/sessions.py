"""A broadcast closes a socket as soon as its session ends. This catches one that was lost."""

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Token, User
from accounts.notifications import disconnect

watched: dict[object, tuple[User, str]] = {}
"""For each socket in this process, its player as read when it opened, and its session's key."""


def close_the_sockets_of_ended_sessions() -> None:
    """Three queries for any number of sockets."""
    if not (sockets := list(watched.values())):
        return
    sessions = Session.objects.filter(pk__in={key for _, key in sockets})
    live_keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    players = User.objects.filter(pk__in={player.pk for player, _ in sockets}, is_active=True)
    # A session holds only while these two stay as they were.
    credentials = set(players.values_list("pk", "password", "session_salt"))
    tokens = Token.objects.filter(owner__in={player.pk for player, _ in sockets})
    live_keys |= {token.socket_key for token in tokens.only("pk")}
    for player, key in sockets:
        is_unchanged = (player.pk, player.password, player.session_salt) in credentials
        if not (is_unchanged and key in live_keys):
            disconnect(player, session_key=key)
