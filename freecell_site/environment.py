"""Strict readers for the environment: a mistake stops start-up and says how to fix it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

_SWITCH_WORDS = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)


def switch(name: str, *, default: bool) -> bool:
    word = os.environ.get(name, "").strip().lower()
    if word and word not in _SWITCH_WORDS:
        raise ImproperlyConfigured(f"{name} is {word!r}. Set it to on or off.")
    return _SWITCH_WORDS.get(word, default)


def whole_number(name: str, *, default: int, allowed: range) -> int:
    text = os.environ.get(name, "").strip()
    if text and text not in map(str, allowed):
        raise ImproperlyConfigured(
            f"{name} is {text!r}. Set it to a whole number from {allowed[0]} to {allowed[-1]}."
        )
    return int(text or default)


def url(name: str, *, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    text = os.environ.get(name, "").strip()
    if not text:
        return None
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in schemes and parts.port != 0:
            return parts
    # The value may hold a password, so it is not repeated.
    raise ImproperlyConfigured(f"{name} is not an address that it can use. Write it like {example}")


def data_directory(project: Path) -> Path:
    """Beside the code in a checkout, and under the user's home once installed."""
    if chosen := os.environ.get("FREECELL_DATA_DIR"):
        directory = Path(chosen).expanduser().resolve()
    elif (project / "manage.py").exists():
        directory = project / ".data"
    else:
        directory = Path.home() / ".local" / "share" / "freecell"
    try:
        directory.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise ImproperlyConfigured(
            f"{directory} cannot be made ({error.strerror}). "
            "Set FREECELL_DATA_DIR to a folder that this user can write."
        ) from None
    return directory


def secret_key(directory: Path) -> str:
    if chosen := os.environ.get("FREECELL_SECRET_KEY"):
        return chosen
    path = directory / "secret-key"
    if not path.exists():
        # Linked into place, so processes that start together all read one whole key.
        with tempfile.NamedTemporaryFile("w", dir=directory) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
