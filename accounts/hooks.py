"""What accounts needs from the apps above it. `freecell_site.steps` fills each list, in order."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.contrib.sessions.backends.base import SessionBase

if TYPE_CHECKING:
    from accounts.models import User

VISITOR_STEPS: list[Callable[[SessionBase, "User"], None]] = []
"""The visitor of this session has become this guest, or has signed in as this user."""

SIGN_IN_STEPS: list[Callable[["User", "User"], None]] = []
"""This guest has signed in as this user. One transaction, with both locked."""

EXPORT_STEPS: list[Callable[["User"], dict[str, Any]]] = []
"""Each returns sections of the player's "download my data". A long one is an `in_batches`."""

DELETION_STEPS: list[Callable[["User"], None]] = []
"""One transaction, with the player locked."""

NAME_CHECKS: list[Callable[[str], None]] = []
"""Each may refuse a new username or nickname with ValidationError."""

FORMER_NAMES: list[Callable[[str], str | None]] = []
"""Someone signs in with a name that nobody has. Each may return the username that it stands for."""

WAITING_MESSAGES: list[Callable[["User"], list[dict[str, Any]]]] = []
"""Each returns what a site socket that has just opened may have missed."""
