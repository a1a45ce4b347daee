"""A narrow phone that reads pages in the pseudo-language, and notes what is wrong with them."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.urls import Resolver404, resolve

from tests.languages import pseudo
from tests.site.routes import pattern_of
from tests.support.browser import session_cookie

_RULES = {
    "padding": pseudo.PADDING,
    # These are meant to scroll sideways.
    "scrollers": ".tabs, .activity, .room-standings ol",
    # An ellipsis may shorten a racer's name, even a bot's.
    "names": ".standing-name, .racer > b",
}

_FAULTS = Path(__file__).with_name("faults.js").read_text().rstrip(";\n")
_UNFILLED = re.compile(r"%\(\w+\)|%[sd%]|\{\{|\{\w+\}|\b(?:undefined|null|None|NaN)\b")
# The site's font has no Cyrillic, so one that the machine has is scaled to Figtree's width.
_SETUP = """
  for (const [name, sizeAdjust] of [["Arial", "108%"], ["DejaVu Sans", "98%"]])
    document.fonts.add(new FontFace("Figtree", `local("${name}")`,
      { weight: "300 900", unicodeRange: "U+400-4FF", sizeAdjust }));
"""


class Tour:
    def __init__(self, new_page):
        self.page = new_page(
            viewport={"width": 360, "height": 740},
            locale=pseudo.CODE,
            timezone_id="Europe/Moscow",
            reduced_motion="reduce",
            has_touch=True,
        )
        self.faults, self.routes, self._loading = {}, set(), set()
        self.page.add_init_script(_SETUP)
        self.page.on("request", self._asked)
        for event in ("requestfinished", "requestfailed"):
            self.page.on(event, self._answered)
        self.page.on("pageerror", lambda error: self._note(f"script error: {error.message}"))

    def become(self, player):
        """None is a visitor."""
        self.use_session(player and session_cookie(player))

    def use_session(self, key):
        self.page.goto("about:blank")
        self.page.context.clear_cookies()
        if key:
            cookie = {"name": "sessionid", "value": key, "domain": "localhost", "path": "/"}
            self.page.context.add_cookies([cookie])

    def visit(self, *paths, until=None, status=200):
        for path in paths:
            self._loading.clear()
            response = self.page.goto(path)
            assert response is None or response.status == status, path
            self.look(until)

    def press(self, english, until=None):
        """The button or link with that text in English."""
        name = pseudo.translated(english)
        named = self.page.get_by_role("button", name=name).or_(
            self.page.get_by_role("link", name=name)
        )
        self.click(named.first, until)

    def click(self, target, until=None):
        (self.page.locator(target) if isinstance(target, str) else target).click()
        self.look(until)

    def submit(self, **fields):
        """The page's first form, even if the browser would find fault with it."""
        for name, value in fields.items():
            self.page.fill(f"main [name={name}]", value)
        with self.page.expect_navigation():
            self.page.locator("main form[method=post]").first.evaluate("(form) => form.submit()")
        self.look()

    def look(self, until=None):
        if until:
            self.page.locator(until).locator("visible=true").first.wait_for()
        self._settle()
        found = self.page.evaluate(_FAULTS, _RULES)
        for fault in found["faults"]:
            self._note(fault)
        for place, text in found["texts"]:
            if _UNFILLED.search(text):
                self._note(f"unfilled: {place}: {text.strip()[:80]}")
            elif words := pseudo.latin_words(text):
                self._note(f"untranslated: {place}: {' '.join(words)[:80]}")
        with suppress(Resolver404):
            self.routes.add(pattern_of(resolve(self._path()).route))

    def report(self):
        return "\n".join(f"{fault} ({path})" for fault, path in self.faults.items())

    def _settle(self):
        self.page.wait_for_function(
            "() => ![...document.querySelectorAll('.loading')].some((it) => it.checkVisibility())"
        )
        self.page.evaluate("() => new Promise(requestAnimationFrame)")
        for _ in range(1000):
            if not self._loading:
                return
            self.page.wait_for_timeout(20)
        raise AssertionError(f"still loading: {self._loading}")

    def _asked(self, request):
        self._loading.add(request)

    def _answered(self, request):
        self._loading.discard(request)

    def _path(self):
        return unquote(urlsplit(self.page.url).path)

    def _note(self, fault):
        self.faults.setdefault(fault, self._path())
