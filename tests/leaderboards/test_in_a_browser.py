import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from common.days import DAY, today
from games.records.models import Game
from games.tournaments.models import Daily
from tests.leaderboards.support import lose, rate
from tests.support.browser import PHONE, assert_accessible, assert_fits, sign_up
from tests.support.lines import WINNING_LINES
from tests.support.players import make_user, play, win


def test_a_visitor_wins_the_daily_shares_it_and_signs_up_onto_its_board(new_page):
    daily = Daily.objects.create(day=today(), deal=1)
    if (daily.ends_at - timezone.now()).seconds < 180:
        pytest.skip("the server's day is about to change")
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/daily/")
    expect(page.get_by_text(re.compile(r"Ends in [\d:]+"))).to_be_visible()

    page.get_by_role("button", name="Play today’s deal").click()
    page.wait_for_selector("[data-game]")
    *opening, last = WINNING_LINES[1]
    play(Game.objects.get(), opening)
    page.reload()
    page.wait_for_selector("[data-game]")
    page.keyboard.type(last)

    expect(page.locator("[data-standing=guest]")).to_contain_text("By time1st")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("It gives nothing away")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared.startswith("♠ FreeCell daily")
    assert shared.endswith("/daily/")

    sign_up(page, "alice")
    page.goto("/daily/")
    expect(page.locator(".standings tbody tr")).to_have_text([re.compile(r"1\s+alice")])
    page.get_by_role("button", name="Share result").click()
    expect(page.get_by_text("It gives nothing away")).to_be_visible()


def test_pages_fit_a_phone_and_are_accessible(new_page):
    yesterday = Daily.objects.create(day=today() - DAY, deal=617).day
    for name in ("alice", "bob", "W" * 30):
        player = make_user(name)
        win(player, seconds=4000, picked=True)
        rate(player, 1700, 60, 10, timezone.now())
    lose(player, deal=8_589_934_591, assisted=True)
    page = new_page(player, viewport=PHONE)

    paths = ["/leaderboards/", "/leaderboards/?deal=1", f"/daily/{yesterday}/", "/profile/"]
    for path in paths:
        assert page.goto(path).ok
        assert_fits(page)
        assert_accessible(page)
