"""What the apps above accounts may listen for. Each is sent at once, not after commit."""

from typing import Any

from django.dispatch import Signal

name_proposed = Signal()
"""`name`: a username or nickname about to be taken. Raise ValidationError to refuse it."""

unknown_name_given = Signal()
"""`name`: nobody has it, but someone signs in with it. Return the username that it stands for."""

guest_created = Signal()
"""`request`, `user`: a visitor has just become this guest."""

guest_signed_in = Signal()
"""`guest`, `user`: a guest has signed in to an existing account. Move the guest's rows over."""

waiting_news_requested = Signal()
"""`user`: their site socket has opened. Return the messages that they may have missed."""

data_requested = Signal()
"""`user`: return a dict of JSON sections for the player's "download my data"."""

account_deleted = Signal()
"""`user`: the row stays, anonymous and inactive. Remove whatever else is personal."""


def answers_to(signal: Signal, user: object) -> list[Any]:
    """What the receivers return when asked about a user."""
    return [answer for _, answer in signal.send(sender=type(user), user=user)]
