"""Strict readers for the environment: a mistake stops start-up and says how to fix it."""

import difflib
import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

PREFIX = "FREECELL_"

_SWITCH_WORDS = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)
_DEFAULT_PORTS = {"http": 80, "https": 443}

names_read: set[str] = set()


def text(name: str, *, default: str = "") -> str:
    """A variable that is empty counts as unset."""
    names_read.add(name)
    return os.environ.get(name, "").strip() or default


def switch(name: str, *, default: bool) -> bool:
    word = text(name).lower()
    if word and word not in _SWITCH_WORDS:
        raise ImproperlyConfigured(f"{name} is {word!r}. Set it to on or off.")
    return _SWITCH_WORDS.get(word, default)


def choice(name: str, *, default: str, allowed: tuple[str, ...]) -> str:
    word = text(name, default=default).lower()
    if word not in allowed:
        raise ImproperlyConfigured(f"{name} is {word!r}. Set it to one of: {', '.join(allowed)}.")
    return word


def whole_number(name: str, *, default: int, allowed: range) -> int:
    digits = text(name)
    if digits and digits not in map(str, allowed):
        raise ImproperlyConfigured(
            f"{name} is {digits!r}. Set it to a whole number from {allowed[0]} to {allowed[-1]}."
        )
    return int(digits or default)


def secret(name: str, *, min_length: int) -> str:
    value = text(name)
    if value and (len(value) < min_length or len(set(value)) < 5):
        raise ImproperlyConfigured(
            f"{name} is too easy to guess. Give it at least {min_length} random characters, "
            "such as those from: openssl rand -hex 32"
        )
    return value


def url(
    name: str, *, schemes: tuple[str, ...], example: str, path: str = ".*", needs_host: bool = True
) -> SplitResult | None:
    """`path` is a pattern for what may follow the host."""
    if not (address := text(name)):
        return None
    with suppress(ValueError):
        parts = urlsplit(address)
        if (
            parts.scheme in schemes
            and parts.port != 0
            and (parts.hostname or not needs_host)
            and re.fullmatch(path, parts.path)
            and not parts.fragment
        ):
            return parts
    # The value may hold a password, so it is not repeated.
    raise ImproperlyConfigured(
        f"{name} is not an address that it can use. Write it like {example}"
        + (" (in a password, write / as %2F, ? as %3F and # as %23)" if "@" in address else "")
    )


def origin(name: str) -> str:
    """A site's address just as a browser writes it in an Origin header, or nothing."""
    example = "https://freecell.example.org, with no path"
    if not (site := url(name, schemes=("http", "https"), example=example, path="/?")):
        return ""
    host = site.netloc.lower().removesuffix(f":{_DEFAULT_PORTS[site.scheme]}")
    if site.query or not re.fullmatch(r"([a-z0-9.-]+|\[[0-9a-f:]+])(:\d+)?", host):
        raise ImproperlyConfigured(
            f"{name} must hold only a host name in ASCII, and a port if need be: {example}"
        )
    return f"{site.scheme}://{host}"


def providers(name: str) -> list[dict[str, Any]]:
    """OpenID Connect providers, as allauth takes them. `name` lists their ids."""
    apps = []
    for provider in dict.fromkeys(text(name).lower().replace(",", " ").split()):
        if not re.fullmatch(r"[a-z0-9]{1,30}", provider):
            raise ImproperlyConfigured(
                f"{name} has {provider!r}. Give it ids of letters and digits, like google,acme"
            )
        prefix = f"{name}_{provider.upper()}_"
        for part in ("URL", "CLIENT_ID", "SECRET"):
            if not text(prefix + part):
                raise ImproperlyConfigured(f"{name} lists {provider}, so set {prefix}{part} too.")
        example = "https://accounts.google.com"
        issuer = url(f"{prefix}URL", schemes=("http", "https"), example=example)
        assert issuer
        if issuer.scheme == "http" and issuer.hostname not in ("localhost", "127.0.0.1", "::1"):
            raise ImproperlyConfigured(f"{prefix}URL vouches for who signs in, so it needs https.")
        apps.append(
            {
                "provider_id": provider,
                "name": text(f"{prefix}NAME", default=provider.capitalize()),
                "client_id": text(f"{prefix}CLIENT_ID"),
                "secret": text(f"{prefix}SECRET"),
                "settings": {"server_url": issuer.geturl().rstrip("/")},
            }
        )
    return apps


def data_directory(project: Path) -> Path:
    """Beside the code in a checkout, and under the user's home once installed."""
    if chosen := text("FREECELL_DATA_DIR"):
        directory = Path(chosen).expanduser().resolve()
    elif (project / "manage.py").exists():
        directory = project / ".data"
    else:
        directory = Path.home() / ".local" / "share" / "freecell"
    with writing_in(directory):
        directory.mkdir(parents=True, exist_ok=True, mode=0o700)
    return directory


@contextmanager
def writing_in(directory: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"{directory} cannot hold the site's data ({error.strerror}). "
            "Set FREECELL_DATA_DIR to a folder that this user can write."
        ) from None


def secret_key(directory: Path) -> str:
    if chosen := secret("FREECELL_SECRET_KEY", min_length=50):
        return chosen
    path = directory / "secret-key"
    if not path.exists():
        # Linked into place, so processes that start together all read one whole key.
        with (
            writing_in(directory),
            tempfile.NamedTemporaryFile("w", dir=directory) as draft,
            suppress(FileExistsError),
        ):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    if not (key := path.read_text().strip()):
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to get a new key.")
    return key


def refuse_misspellings() -> None:
    """Call it last. A name unlike any of ours is left alone: it may be another program's."""
    known = [name.removeprefix(PREFIX) for name in names_read]
    for name in sorted(os.environ.keys() - names_read):
        alike = name.startswith(PREFIX) and difflib.get_close_matches(
            name.removeprefix(PREFIX), known, n=1, cutoff=0.85
        )
        if alike:
            meant = alike[0] if alike[0] in names_read else PREFIX + alike[0]
            raise ImproperlyConfigured(f"There is no setting {name}. Did you mean {meant}?")
