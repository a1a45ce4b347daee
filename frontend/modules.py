"""What a bundler would know about the ES modules, read from the files themselves."""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

from django.conf import settings
from django.templatetags.static import static

ROOT = Path(__file__).parent / "static"

_STATIC_IMPORT = re.compile(r'^(?:import|export)\b(?:[^;"]*?\bfrom)?\s*"(\.[^"]+)";', re.MULTILINE)

Function = TypeVar("Function", bound=Callable[..., object])


def _cached_unless_debugging(function: Function) -> Function:
    return function if settings.DEBUG else cast("Function", cache(function))


@_cached_unless_debugging
def hashed_urls() -> dict[str, str]:
    """An import map: modules import one another by plain name, and browsers fetch hashed ones."""
    names = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.rglob("*.js"))
    return {f"{settings.STATIC_URL}{name}": static(name) for name in names}


@_cached_unless_debugging
def dependencies(entry: str) -> list[str]:
    """Every module that `entry` imports, at any depth."""
    found = [entry]
    for name in found:
        for specifier in _STATIC_IMPORT.findall((ROOT / name).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), specifier))
            if imported not in found:
                found.append(imported)
    return found[1:]
