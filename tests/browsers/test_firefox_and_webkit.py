"""A game in each, and a race between them."""

import json
import time
from functools import partial

import pytest
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains, Keys, WebKitGTK
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from games.races.models import Race
from games.records.models import Game, Status
from tests.support.lines import WINNING_LINES

pytestmark = pytest.mark.timeout(480)  # The first also waits for two browsers and the server.

PATIENCE_S = 120
DEAL = 738291
KEYS = [move[:2] for move in WINNING_LINES[DEAL]]
REDRAWING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)

_SHOWN = """
const [selector, text] = arguments;
return [...document.querySelectorAll(selector)]
  .find((each) => each.textContent.includes(text) && each.getClientRects().length);
"""
# How much taller a panel is than what it holds.
_SPARE_HEIGHT = """
const [panel] = arguments, before = panel.offsetHeight;
Object.assign(panel.style, { height: "auto", bottom: "auto" });
const needed = panel.offsetHeight;
panel.style.height = panel.style.bottom = "";
return before - needed;
"""


class Player:
    def __init__(self, driver, server):
        self.driver, self.site = driver, server.url
        self.open("/robots.txt")
        driver.delete_all_cookies()
        if isinstance(driver, WebKitGTK):  # Small and still, since it paints slowly in software.
            driver.set_window_size(400, 800)
            still = json.dumps({"animation": "off", "sound": False})
            driver.execute_script("localStorage['freecell:preferences'] = arguments[0]", still)

    def open(self, path):
        self.driver.get(self.site + path)

    def until(self, condition, what):
        try:
            return WebDriverWait(self.driver, PATIENCE_S, 0.2, REDRAWING).until(
                lambda _: condition()
            )
        except TimeoutException:
            page = self.driver.execute_script("return document.body.innerText")
            pytest.fail(f"gave up waiting for {what}, on a page that says:\n{page}")

    def shown(self, selector, text=""):
        return self.driver.execute_script(_SHOWN, selector, text)

    def sees(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text), f"{selector} {text}")

    def press(self, text, *, until):
        """Again if nothing comes of it: a driver can click where a button was a moment ago."""
        again_at = 0

        def has_worked():
            nonlocal again_at
            if again_at and (outcome := until()):
                return outcome
            if time.monotonic() > again_at and (button := self.shown("button:enabled", text)):
                button.click()
                again_at = time.monotonic() + 10
            return None

        return self.until(has_worked, f"the button {text} to work")

    def type(self, keys):
        ActionChains(self.driver).send_keys("".join(keys)).perform()

    def at_the_table(self):
        game_id = self.sees("[data-game]").get_attribute("data-game")
        running = "return document.getAnimations().some((each) => each.playState === 'running')"
        self.until(lambda: not self.driver.execute_script(running), "the cards to land")
        return Game.objects.filter(pk=game_id)

    def assert_is_not_stretched(self, selector):
        assert self.driver.execute_script(_SPARE_HEIGHT, self.sees(selector)) <= 1, selector


@pytest.fixture
def players(other_browsers, server):
    yield {name: Player(driver, server) for name, driver in other_browsers.items()}
    for driver in other_browsers.values():
        driver.get("about:blank")


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_game(players, name):
    player = players[name]
    player.open(f"/play/{DEAL}/")
    game = player.at_the_table()
    assert not player.shown(".too-old")

    card = player.sees(f"[data-card='{game.get().as_play().position.columns[6][-1]}']")
    mouse = ActionChains(player.driver, duration=50).click_and_hold(card).move_by_offset(-20, -20)
    mouse.move_to_element(player.sees("[data-pile=a]")).release().perform()
    player.until(lambda: game.get().version, "the drag to be saved")
    assert [entry.command for entry in game.get().entries()] == ["7a"]

    for item in ("Settings", "Help"):
        assert not player.shown("#table-more")
        player.press("More", until=partial(player.shown, "#table-more"))
        player.press(item, until=partial(player.shown, "dialog[open]"))
        player.assert_is_not_stretched("dialog[open]")
        player.type(Keys.ESCAPE)
        player.until(lambda: not player.shown("dialog[open]"), "the dialog to close")

    player.type(KEYS[1:])
    player.sees("[data-part=win]")
    player.until(game.filter(status=Status.WON).exists, "the win to be saved")
    player.assert_is_not_stretched("[data-part=win]")


def test_a_race(players):
    host, friend = players["firefox"], players["webkit"]
    host.open("/races/")
    host.sees("[name=deal]").send_keys(str(DEAL))
    Select(host.sees("[name=countdown_s]")).select_by_value("3")
    link = host.press("Open the room", until=partial(host.shown, "#room-link"))
    friend.driver.get(host.until(partial(link.get_property, "value"), "the room's link"))
    friend.press("Join the race", until=partial(friend.shown, "button", "I’m ready"))
    friend.press("I’m ready", until=partial(friend.shown, "button", "Not ready after all"))
    host.press("Start the race", until=Race.objects.under_way().exists)
    games = [player.at_the_table() for player in (friend, host)]

    friend.type(KEYS)
    friend.sees("h1", "You finished 1st")
    host.sees("#standings [data-status=won]")
    host.type(KEYS)
    for player in (host, friend):
        player.sees("#places")
    assert [game.get().entrant.place for game in games] == [1, 2]
