"""Drawing previews and icons: an SVG template, made into a PNG."""

import json
import re
import subprocess
import sys
import unicodedata
from base64 import b64encode
from functools import cache, lru_cache
from typing import Any

from django.template.loader import render_to_string

from freecell_site.links.lettering import BOLD, MEDIUM, Lettering, drawable, font_for, letter
from freecell_site.links.previews import Preview
from frontend.modules import ROOT
from siteconfig.models import Site

WIDTH, HEIGHT = 1200, 630

_TEXT_WIDTH = 520
_GOLD, _WHITE, _PALE = "#e9bf63", "#ffffff", "#c5ddd1"
_OWN_LOGO = ROOT / "site/logo.svg"
_RENDER = (
    "import json, sys, resvg_py;"
    "sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin)))"
)
_GLYPH = re.compile(r'^  (\w): "(M[^"]+)",$', re.MULTILINE)


def has_its_letters(preview: Preview) -> bool:
    """Whether the fonts here can write the site's own words in it. A name has its stand-in."""
    words = (preview.lead, preview.stand_in or preview.heading, *preview.facts)
    return all(font_for(drawable(text)) for text in words)


def draw_preview(preview: Preview, site: Site) -> bytes:
    name = letter(site.name, font=BOLD, width=_TEXT_WIDTH - 70, sizes=range(36, 23, -2))
    texts = [_text(name, 138, 96, _WHITE)] if name else []
    blocks = [(_line(preview.lead, bold=True), _GOLD, 4), (_heading(preview), _WHITE, 20)]
    blocks += [(_line(fact), _PALE, 6) for fact in preview.facts]
    shown = [(block, colour, gap) for block, colour, gap in blocks if block]
    top = 358 - sum(_height(block) + gap for block, _, gap in shown) / 2
    for block, colour, gap in shown:
        texts.append(_text(block, 68, top + 0.92 * block.size, colour))
        top += _height(block) + gap
    context = {
        "texts": texts,
        "cards": _cards(preview),
        "is_fan": not preview.columns,
        "logo": _logo(bytes(site.logo)),
        "glyphs": _glyphs(),
    }
    fonts = {str(text["font"].path) for text in texts}
    return _png("links/preview.svg", context, font_files=sorted(fonts))


@lru_cache(maxsize=4)
def draw_icon(size: int, logo: bytes) -> bytes:
    return _png("links/icon.svg", {"size": size, "logo": _logo(logo)})


def _png(template: str, context: dict[str, Any], **options: Any) -> bytes:
    """In a process of its own: resvg holds the GIL, which would stop every race for as long."""
    options |= {"svg_string": render_to_string(template, context), "skip_system_fonts": True}
    command, given = [sys.executable, "-P", "-c", _RENDER], json.dumps(options).encode()
    return subprocess.check_output(command, input=given, timeout=60)


def _heading(preview: Preview) -> Lettering | None:
    options: dict[str, Any] = {"font": BOLD, "width": _TEXT_WIDTH}
    for text in (preview.heading, preview.stand_in):
        large = letter(text, sizes=range(92, 59, -4), max_lines=2, **options)
        if large and large.is_whole:
            return large
        if small := letter(text, sizes=range(60, 35, -4), max_lines=4, **options):
            return small
    return None


def _line(text: str, *, bold: bool = False) -> Lettering | None:
    """On two lines if one cannot hold it."""
    options: dict[str, Any] = {"font": BOLD if bold else MEDIUM, "width": _TEXT_WIDTH}
    line = letter(text, sizes=range(36, 25, -2), **options)
    if line and line.is_whole:
        return line
    return letter(text, sizes=range(30, 23, -2), max_lines=2, **options)


def _height(block: Lettering) -> float:
    return 1.16 * block.size * len(block.lines)


def _text(block: Lettering, x: int, baseline: float, colour: str) -> dict[str, Any]:
    directions = map(unicodedata.bidirectional, "".join(block.lines))
    is_right_to_left = next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"
    lines = [
        (
            round(baseline + 1.16 * block.size * n),
            f"\u202b{line}\u202c" if is_right_to_left else line,
        )
        for n, line in enumerate(block.lines)
    ]
    return {"font": block.font, "size": block.size, "x": x, "colour": colour, "lines": lines}


def _cards(preview: Preview) -> list[tuple[str, str]]:
    """Each card, 100 by 140, and the transform that puts it in place. "" is face down."""
    if not preview.columns:
        fan = preview.fan.split()
        angles = (13 * (n - (len(fan) - 1) / 2) for n in range(len(fan)))
        return [
            (card, f"translate(895 570)rotate({angle})translate(-100 -410)scale(2)")
            for card, angle in zip(fan, angles, strict=True)
        ]
    step = min(50, 320 / max(1, *map(len, preview.columns)))
    return [
        (card, f"translate({622 + 67 * across} {130 + step * down:.1f})scale(.62)")
        for across, column in enumerate(preview.columns)
        for down, card in enumerate(column)
    ]


@cache
def _glyphs() -> dict[str, str]:
    """The table's own ranks and suits, by their letters."""
    return dict(_GLYPH.findall((ROOT / "cards/glyphs.js").read_text(encoding="utf-8")))


def _logo(uploaded: bytes) -> str:
    kind, image = ("png", uploaded) if uploaded else ("svg+xml", _OWN_LOGO.read_bytes())
    return f"data:image/{kind};base64,{b64encode(image).decode()}"
