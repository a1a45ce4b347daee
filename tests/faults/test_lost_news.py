"""What each process repairs by itself when news does not arrive."""

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import presence
from accounts.models import Presence, User
from accounts.sockets import sessions
from tests.support.browser import session_cookie


@pytest.mark.parametrize(
    "end",
    [
        lambda player, key: Session.objects.filter(pk=key).delete(),
        lambda player, key: Session.objects.filter(pk=key).update(expire_date=timezone.now()),
        lambda player, key: User.objects.filter(pk=player.pk).update(is_active=False),
        lambda player, key: User.objects.filter(pk=player.pk).update(password="another"),
        lambda player, key: User.objects.filter(pk=player.pk).update(session_salt="another"),
    ],
    ids=["signed out", "expired", "banned", "new password", "signed out everywhere"],
)
def test_the_sockets_of_an_ended_session_are_closed_and_no_others(end, alice, bob, monkeypatch):
    watched = {player.username: (player, session_cookie(player)) for player in (alice, bob)}
    closed = []
    monkeypatch.setattr(sessions, "watched", watched)
    monkeypatch.setattr(sessions, "disconnect", lambda _, session_key: closed.append(session_key))
    end(*watched["alice"])
    sessions.close_the_sockets_of_ended_sessions()
    assert closed == [watched["alice"][1]]


def test_only_a_presence_that_a_socket_still_holds_is_renewed(alice, bob):
    held = presence.arrive(alice, "site")
    presence.arrive(bob, "site")
    Presence.objects.update(expires_at=timezone.now())
    presence.renew_presences()
    assert list(Presence.objects.live()) == [held]
