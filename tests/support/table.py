"""Playing at the table in a browser, and reading it as a player would."""

from functools import cached_property

from playwright.sync_api import expect

from games.engine import SUITS
from games.records.models import Game
from tests.support.boards import position
from tests.support.players import start

_CARDS_BY_PILE = """() => {
  const box = (element) => element.getBoundingClientRect();
  const cards = [...document.querySelectorAll("[data-card]")];
  cards.sort((a, b) => a.style.zIndex - b.style.zIndex);
  return Object.fromEntries([...document.querySelectorAll("[data-pile]")].map((slot) => {
    const { x, y } = box(slot);
    const inColumn = /\\d/.test(slot.dataset.pile);
    const isHere = (at) => at.x === x && (inColumn ? at.y >= y : at.y === y);
    const here = cards.filter((card) => isHere(box(card)));
    return [slot.dataset.pile, here.map((card) => card.dataset.card).join(" ")];
  }));
}"""


class Table:
    def __init__(self, page, path=None):
        self.page = page
        if path:
            page.goto(path)
        page.wait_for_selector("[data-game]")

    @classmethod
    def laid_out(cls, new_page, player, *columns, cells="- - - -", home=(0, 0, 0, 0), **options):
        """A game of only these cards, in eight columns."""
        layout = position(*columns, cells=cells, home=home, filler="")
        game = start(player, None, layout=layout, **options.pop("terms", {}))
        return cls(new_page(player, **options), game.get_absolute_url())

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    @property
    def game(self):
        return Game.objects.get(pk=self.page.get_attribute("[data-game]", "data-game"))

    def part(self, name):
        return self.page.locator(f"[data-part='{name}']")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def piles(self):
        """What is drawn on each pile once the cards have landed, from the bottom up."""
        self.settle()
        return self.page.evaluate(_CARDS_BY_PILE)

    def marked(self, mark):
        script = "(all) => all.map(({ dataset }) => dataset.card ?? dataset.pile)"
        return set(self.page.locator(f".{mark}").evaluate_all(script))

    def settle(self):
        self.page.wait_for_function(
            "() => document.getAnimations().every(({ playState }) => playState !== 'running')"
        )

    def saved(self):
        """The game as the server has it, once the page says that it is saved."""
        expect(self.part("saving")).to_have_attribute("data-state", "saved")
        expect(self.part("saving")).to_have_text("Saved")
        return self.game

    def commands(self):
        return [entry.command for entry in self.saved().entries()]

    def assert_matches_server(self):
        stored = self.saved().as_play().position
        expected = {
            str(i): " ".join(map(str, column)) for i, column in enumerate(stored.columns, 1)
        }
        for name, card in zip("abcd", stored.cells, strict=False):
            expected[name] = "" if card is None else str(card)
        for suit, top in zip(SUITS, stored.foundations, strict=True):
            expected[suit] = " ".join(rank + suit for rank in "A23456789TJQK"[:top])
        assert self.piles() == expected

    def type(self, moves):
        self.page.keyboard.type(moves if isinstance(moves, str) else "".join(moves))

    def point(self, name):
        """The index of a card such as "TD", or the top of a pile such as "3"."""
        kind = "card" if len(name) == 2 else "pile"
        box = self.page.locator(f"[data-{kind}='{name}']").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 8

    def click(self, name, **options):
        self.page.mouse.click(*self.point(name), **options)

    def touch(self, phase, *points):
        """Start, Move, End or Cancel a finger's contact."""
        event = {"type": f"touch{phase}", "touchPoints": [{"x": x, "y": y} for x, y in points]}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def lift(self, card):
        x, y = self.point(card)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + 12, y + 12)

    def drag(self, card, to, *, off_by=(0, 0)):
        x, y = self.point(to)
        self.lift(card)
        self.page.mouse.move(x + off_by[0], y + off_by[1], steps=2)
        self.page.mouse.up()
