"""What a bundler would know about the ES modules, read from the files themselves."""

import hashlib
import posixpath
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse

from frontend.catalogues import messages_in_script

ROOT = Path(__file__).parent / "static"

_STATIC_IMPORT = re.compile(r'^(?:import|export)\b(?:[^;"]*?\bfrom)?\s*"(\.[^"]+)";', re.MULTILINE)
_ANY_IMPORT = re.compile(
    r'(?:^import |\bfrom |\bimport\(\s*)"(\.[^"]+)"(?:;|,?\s*\)(?!\.[A-Z]))', re.MULTILINE
)

Function = TypeVar("Function", bound=Callable[..., object])


def _cached_unless_debugging(function: Function) -> Function:
    return function if settings.DEBUG else cast("Function", cache(function))


@_cached_unless_debugging
def hashed_urls() -> dict[str, str]:
    """An import map: modules import one another by plain name, and browsers fetch hashed ones."""
    names = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.rglob("*.js"))
    return {f"{settings.STATIC_URL}{name}": static(name) for name in names}


@_cached_unless_debugging
def dependencies(entry: str, *, lazy_ones_too: bool = False) -> list[str]:
    """Every module that `entry` imports, at any depth."""
    found = [entry]
    for name in found:
        for specifier in (_ANY_IMPORT if lazy_ones_too else _STATIC_IMPORT).findall(source(name)):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), specifier))
            if imported not in found:
                found.append(imported)
    return found[1:]


@_cached_unless_debugging
def messages(entry: str) -> list[str]:
    """The keys of all that `entry` may have to translate, as gettext joins context and text."""
    scripts = map(source, [entry, *dependencies(entry, lazy_ones_too=True)])
    calls = (call for script in scripts for call in messages_in_script(script))
    return sorted({f"{context}\x04{text[0]}" if context else text[0] for context, text in calls})


@_cached_unless_debugging
def catalogue_url(entry: str, language: str) -> str | None:
    """It changes with the catalogue, so browsers can cache it for good."""
    translation = settings.TRANSLATIONS.get(language)
    if translation is None or not messages(entry):
        return None
    version = hashlib.sha256(repr([translation.digest, messages(entry)]).encode()).hexdigest()
    return reverse("catalogue", args=[language, entry], query={"v": version[:12]})


def source(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8")
