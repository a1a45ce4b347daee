"""The browsers that a member is signed in on. allauth records each as it signs in."""

from dataclasses import dataclass
from typing import Any

import ua_parser
from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import disconnect

MAX_DEVICES = 100
UNKNOWN_ADDRESS = "0.0.0.0"
"""Of a session that is older than the list, until it is next seen."""

_USER_AGENT_LENGTH = UserSession._meta.get_field("user_agent").max_length


@dataclass(frozen=True)
class Device:
    session: UserSession
    is_this_one: bool

    @property
    def name(self) -> str:
        agent = self.session.user_agent
        browser, system = ua_parser.parse_user_agent(agent), ua_parser.parse_os(agent)
        name = browser.family if browser else _("Unknown browser")
        if system is None:
            return name
        # Translators: like "Firefox on Linux".
        return _("%(browser)s on %(system)s") % {"browser": name, "system": system.family}

    @property
    def address(self) -> str | None:
        return None if self.session.ip == UNKNOWN_ADDRESS else self.session.ip


def devices_of(user: User, session_key: str | None) -> list[Device]:
    """This one first, then the latest."""
    sessions = UserSession.objects.purge_and_list(user)
    devices = [Device(session, session.session_key == session_key) for session in sessions]
    return sorted(devices, key=lambda d: (d.is_this_one, d.session.last_seen_at), reverse=True)


def mark_as_seen(*, session_key: str, address: str, user_agent: str) -> None:
    """When a page opens its socket. allauth's middleware would add a write to every move."""
    UserSession.objects.filter(session_key=session_key).update(
        last_seen_at=timezone.now(), ip=address, user_agent=user_agent[:_USER_AGENT_LENGTH]
    )


def sign_out(session: UserSession) -> None:
    session.end()
    disconnect(session.user, session_key=session.session_key)


def sign_out_the_surplus(user: User) -> None:
    """Every sign-in reads all of a member's sessions, and a program can make one a second."""
    for session in UserSession.objects.filter(user=user).order_by("-last_seen_at")[MAX_DEVICES:]:
        sign_out(session)


def forget_signed_out_devices() -> None:
    alive = Session.objects.filter(pk=OuterRef("session_key"))
    UserSession.objects.filter(~Exists(alive)).delete()


def export_devices(user: User) -> dict[str, Any]:
    sessions = UserSession.objects.filter(user=user).order_by("pk")
    return {"devices": list(sessions.values("ip", "user_agent", "created_at", "last_seen_at"))}


def forget_devices(user: User) -> None:
    UserSession.objects.filter(user=user).delete()
