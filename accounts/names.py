"""What a player may be called."""

import re

from django.core.exceptions import ValidationError

from accounts import hooks, lookalikes

MIN_LENGTH, MAX_LENGTH = 2, 30
GUEST_PREFIX = "Guest-"
DELETED_PREFIX = "Deleted-"
DEMO_PREFIX = "Demo-"
TAKEN = "That name, or one too like it, is taken."

_RESERVED_PREFIXES = (GUEST_PREFIX, DELETED_PREFIX, DEMO_PREFIX)
_USERNAME = re.compile(r"[^\W_][\w.-]*")
_NICKNAME = re.compile(r"[^\W_][\w .'’-]*")


def name_key(name: str) -> str:
    """Two names with one key are the same name."""
    return lookalikes.skeleton(name)


def check_username(name: str) -> None:
    check_spelling(name)
    _check_meaning(name)


def check_nickname(name: str) -> None:
    _check_spelling(name, _NICKNAME, "letters, digits, spaces, dots, hyphens and apostrophes")
    _check_meaning(name)


def check_spelling(username: str) -> None:
    """What holds for every username, the site's own included."""
    _check_spelling(username, _USERNAME, "letters, digits, dots, hyphens and underscores")


def _check_spelling(name: str, pattern: re.Pattern[str], allowed: str) -> None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(f"A name has {MIN_LENGTH} to {MAX_LENGTH} characters.")
    if lookalikes.BLANKS.search(name) or not pattern.fullmatch(lookalikes.bare_letters(name)):
        raise ValidationError(f"A name starts with a letter or digit and has only {allowed}.")


def _check_meaning(name: str) -> None:
    if lookalikes.mixes_alphabets(name):
        raise ValidationError("A word in a name keeps to one alphabet, such as Latin or Cyrillic.")
    if name_key(name).startswith(tuple(map(name_key, _RESERVED_PREFIXES))):
        raise ValidationError("The site keeps names that start like that for itself.")
    for check in hooks.NAME_CHECKS:
        check(name)
