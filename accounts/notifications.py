"""Reaching a player on whatever page they have open, in whichever process serves it."""

import hashlib
from typing import Any

from django_stubs_ext import StrPromise

from accounts.models import User
from common.broadcasts import publish
from common.language import in_every_language


def topic_of(user_id: int) -> str:
    return f"user.{user_id}"


def notify(user: User, kind: str, **fields: Any) -> None:
    """Send `{"type": kind, **fields}` down the player's site sockets."""
    publish(topic_of(user.pk), "forward", message={"type": kind, **fields})


def tell(user: User, text: StrPromise, **fields: Any) -> None:
    """Show a lazy text, with an optional `url`, on each open page in that page's language."""
    notify(user, "notice", texts=in_every_language(text), **fields)


def disconnect(user: User, session_key: str | None = None) -> None:
    """Close the player's sockets, or one session's. A page reconnects as whoever it is now."""
    publish(topic_of(user.pk), "disconnect", session=session_key and fingerprint(session_key))


def fingerprint(session_key: str) -> str:
    """Names a session on the channel layer, where the key itself should not travel."""
    return hashlib.sha256(session_key.encode()).hexdigest()
