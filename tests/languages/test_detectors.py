"""The tour finds each kind of fault, and lets pass what is none."""

import base64

import pytest

from frontend import modules
from tests.languages import pseudo
from tests.languages.tour import Tour

WORDS = pseudo.translated("Leaderboards and tournaments")
NARROW = "width: 60px; white-space: nowrap"
ELLIPSIS = f"{NARROW}; overflow: hidden; text-overflow: ellipsis"
CASES = [
    ("<p>Через 5 s</p>", "untranslated"),
    ("<title>Races</title>", "untranslated"),
    ("<dialog><p>Close</p></dialog>", "untranslated"),
    ("<noscript><p>Needs scripts</p></noscript>", "untranslated"),
    ('<style>p::after { content: "you" }</style><p></p>', "untranslated"),
    *(
        (f'<input {name}="Undo">', "untranslated")
        for name in ("aria-label", "placeholder", "alt", "title")
    ),
    ("<p>Ход %(ход)s</p>", "unfilled"),
    ('<div style="width: 400px; height: 9px"></div>', "scrolls sideways"),
    (f'<p style="{NARROW}">{WORDS}</p>', "spills"),
    (f'<p style="width: 150px; height: 20px; background: red">{WORDS}</p>', "spills"),
    (f'<div popover style="{NARROW}">{WORDS}</div>', "clipped"),
    (f'<dialog style="{NARROW}">{WORDS}</dialog>', "clipped"),
    (f'<p style="{ELLIPSIS}">{WORDS}</p>', "clipped"),
    (f'<svg width="60"><text y="20">{WORDS}</text></svg>', "clipped"),
    (f'<select style="{NARROW}"><option>{WORDS}</select>', "clipped"),
    ('<p style="width: 40px; overflow-wrap: anywhere">8589934591</p>', "broken number"),
    ('<svg><rect x="1,5"/></svg>', "decimal comma"),
    ('<svg><polyline points="1,5,2,5"/></svg>', "decimal comma"),
    ('<p style="width: 1,5%"></p>', "decimal comma"),
    ("<script>nothing()</script>", "script error"),
    (f'<p>{WORDS} 7D 3h FreeCell <kbd>Esc</kbd> <span lang="de">Deutsch</span></p>', None),
    (f'<p style="{ELLIPSIS}">Константин Константинопольский</p>', None),
]


@pytest.fixture
def blank_page(browser):
    context = []

    def open_page(**options):
        context.append(browser.new_context(**options))
        return context[0].new_page()

    yield open_page
    context[0].close()


def test_each_fault_is_found(blank_page):
    tour = Tour(blank_page)
    for html, kind in CASES:
        tour.faults.clear()
        tour.page.set_content(f'<!doctype html><html lang="{pseudo.CODE}">{html}')
        tour.look()
        assert [fault.startswith(kind or "?") for fault in tour.faults] == [True] * bool(kind), (
            f"{html}\n{tour.report()}"
        )


def test_the_pseudo_language_is_drawn_a_third_wider(blank_page):
    """With neither DejaVu Sans nor Arial it may not be, and the tour would be unfair."""
    english = " ".join(each.id for each in pseudo.source_messages() if not each.pluralizable)[:9000]
    font = base64.b64encode((modules.ROOT / "fonts/figtree.woff2").read_bytes()).decode()
    tour = Tour(blank_page)
    tour.page.goto("data:text/html,")
    widths = tour.page.evaluate(
        """async ([font, texts]) => {
          const source = `url(data:font/woff2;base64,${font})`;
          document.fonts.add(new FontFace("Figtree", source, { weight: "300 900" }));
          await Promise.allSettled([...document.fonts].map((each) => each.load()));
          const pen = document.createElement("canvas").getContext("2d");
          pen.font = "500 16px Figtree";
          return texts.map((text) => pen.measureText(text).width);
        }""",
        [font, [english, pseudo.translated(english)]],
    )
    assert 1.3 < widths[1] / widths[0] < 1.45
