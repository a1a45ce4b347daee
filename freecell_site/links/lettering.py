"""Fitting people's words into a picture, in a font that has their letters."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from fontTools.ttLib import TTFont

from frontend.modules import ROOT

# Two weights of the pages' font, whose licence is in static/fonts. resvg cannot read WOFF2.
BOLD = ROOT.parent / "fonts" / "Figtree-ExtraBold.ttf"
MEDIUM = ROOT.parent / "fonts" / "Figtree-Medium.ttf"
# So that Japanese pages have pictures on any machine. Its licence says how it was made.
JAPANESE = ROOT.parent / "fonts" / "PreviewSansJP-Bold.otf"
SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/System/Library/Fonts",
    "C:/Windows/Fonts",
)

_UNUSABLE = ("italic", "oblique", "emoji", "lastresort")
_SIGNS = "°©®™№"  # Unicode files them with emoji, but text fonts have them.
# Japanese has no spaces. A phrase ends with its hiragana or its punctuation.
_BREAK = re.compile(r" |(?<=[ぁ-ゖ、。・！？」）])(?=[\w「（])(?![ぁ-ゖー])")  # noqa: RUF001


@dataclass(frozen=True)
class Font:
    path: Path
    family: str
    weight: int
    widths: dict[int, float]
    """By code point, in ems."""

    def has(self, text: str) -> bool:
        return all(ord(each) in self.widths or _is_joiner(each) for each in text)

    def width(self, text: str) -> float:
        return sum(self.widths.get(ord(each), 0) for each in text)


@dataclass(frozen=True)
class Lettering:
    font: Font
    size: int
    lines: list[str]
    is_whole: bool
    """No word is split or left out."""


def letter(
    text: str, *, font: Path, width: int, sizes: range, max_lines: int = 1
) -> Lettering | None:
    """At the first of the sizes that fits, or cut short at the last. None if no font has it."""
    text = drawable(text)
    chosen = font_for(text, font) if text else None
    if chosen is None:
        return None
    longest_word = max(map(chosen.width, _BREAK.split(text)))
    for size in sizes:
        lines = list(_wrap(text, chosen, width / size))
        if len(lines) <= max_lines and longest_word * size <= width:
            return Lettering(chosen, size, lines, is_whole=True)
    if len(lines) > max_lines:
        lines[max_lines - 1 :] = [lines[max_lines - 1][:-1].rstrip() + "…"]
    return Lettering(chosen, size, lines, is_whole=False)


def font_for(text: str, preferred: Path = BOLD) -> Font | None:
    paths = chain([preferred, JAPANESE], _system_fonts())
    return next((font for font in map(_read, paths) if font and font.has(text)), None)


def drawable(text: str) -> str:
    """Without emoji, which would need a second font in the line."""
    kept = (each for each in text if not _is_ornament(each))
    return " ".join("".join(kept).split()).strip("\u200d ")


def _wrap(text: str, font: Font, ems: float) -> Iterator[str]:
    """Between words where it can."""
    while font.width(text) > ems:
        end = max(1, *(n for n in range(len(text)) if font.width(text[:n]) <= ems))
        breaks = (each.start() for each in _BREAK.finditer(text, 1, end + 1))
        end = max(breaks, default=end)
        yield text[:end]
        text = text[end:].lstrip()
    if text:
        yield text


def _is_joiner(character: str) -> bool:
    return character in "\u200c\u200d"


def _is_ornament(character: str) -> bool:
    kind = unicodedata.category(character)
    if character.isascii() or character in _SIGNS:
        return not character.isprintable()
    is_unprintable = kind[0] == "C" and not _is_joiner(character)
    return is_unprintable or kind in ("So", "Sk", "Me") or "\ufe00" <= character <= "\ufe0f"


@cache
def _system_fonts() -> list[Path]:
    """Those most like the site's own come first."""

    def unlikeness(path: Path) -> tuple[bool, bool, bool, int, str]:
        name = path.stem.lower()
        return "mono" in name, "sans" not in name, "bold" not in name, len(name), name

    paths = chain.from_iterable(Path(folder).rglob("*.[ot]t[fc]") for folder in SYSTEM_FOLDERS)
    usable = (path for path in paths if not any(word in path.stem.lower() for word in _UNUSABLE))
    return sorted(usable, key=unlikeness)


@cache
def _read(path: Path) -> Font | None:
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            advances, em = font["hmtx"], font["head"].unitsPerEm
            widths = {code: advances[name][0] / em for code, name in font.getBestCmap().items()}
            family = font["name"].getDebugName(16) or font["name"].getDebugName(1)
            return Font(path, family, font["OS/2"].usWeightClass, widths)
    except Exception:  # A machine's fonts can be unreadable in any number of ways.
        return None
