"""What a player may be called."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrPromise

from accounts import hooks, lookalikes

MIN_LENGTH, MAX_LENGTH = 2, 30
GUEST_PREFIX = "Guest-"
DELETED_PREFIX = "Deleted-"
DEMO_PREFIX = "Demo-"
TAKEN = gettext_lazy("That name, or one too like it, is taken.")

_RESERVED_PREFIXES = (GUEST_PREFIX, DELETED_PREFIX, DEMO_PREFIX)
_USERNAME = re.compile(r"[^\W_][\w.-]*")
_NICKNAME = re.compile(r"[^\W_][\w .'’-]*")
_USERNAME_RULE = gettext_lazy(
    "A name starts with a letter or digit and has only letters, digits, dots, hyphens and "
    "underscores."
)
_NICKNAME_RULE = gettext_lazy(
    "A name starts with a letter or digit and has only letters, digits, spaces, dots, hyphens and "
    "apostrophes."
)


def name_key(name: str) -> str:
    """Two names with one key are the same name."""
    return lookalikes.skeleton(name)


def check_username(name: str) -> None:
    check_spelling(name)
    _check_meaning(name)


def check_nickname(name: str) -> None:
    _check_spelling(name, _NICKNAME, _NICKNAME_RULE)
    _check_meaning(name)


def check_spelling(username: str) -> None:
    """What holds for every username, the site's own included."""
    _check_spelling(username, _USERNAME, _USERNAME_RULE)


def _check_spelling(name: str, pattern: re.Pattern[str], rule: StrPromise) -> None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        lengths = {"min": MIN_LENGTH, "max": MAX_LENGTH}
        raise ValidationError(_("A name has %(min)s to %(max)s characters.") % lengths)
    if lookalikes.BLANKS.search(name) or not pattern.fullmatch(lookalikes.bare_letters(name)):
        raise ValidationError(rule)


def _check_meaning(name: str) -> None:
    if lookalikes.mixes_alphabets(name):
        raise ValidationError(
            _("A word in a name keeps to one alphabet, such as Latin or Cyrillic.")
        )
    if name_key(name).startswith(tuple(map(name_key, _RESERVED_PREFIXES))):
        raise ValidationError(_("The site keeps names that start like that for itself."))
    for check in hooks.NAME_CHECKS:
        check(name)
