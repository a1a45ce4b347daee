from datetime import timedelta

import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from games import engine
from games.records import services
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play, start, win
from tests.support.table import Table

LINE = WINNING_LINES[5]


def game_with_a_second_thought(player):
    """A move after 10 s, taken back after 20 s, and the winning line after a minute."""
    began = timezone.now() - timedelta(minutes=2)
    game = start(player, 5, started_at=began)
    for seconds, moves in [(10, ["8a"]), (20, ["undo"]), (60, LINE)]:
        with time_machine.travel(began + timedelta(seconds=seconds), tick=False):
            game = play(game, moves)
    return game


def test_anyone_can_step_scrub_and_copy_a_finished_game(new_page, alice):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    replay = Table(page, game_with_a_second_thought(alice).get_absolute_url())
    dealt = replay.piles()
    assert dealt["1"] == " ".join(map(str, engine.deal(5).columns[0]))

    replay.button("Next move").click()
    assert replay.piles()["a"] == dealt["8"][-2:]
    page.keyboard.press("ArrowRight")
    assert replay.piles() == dealt
    page.get_by_role("slider", name="Move").fill(str(len(LINE) + 2))
    expect(page.locator(".is-home")).to_have_count(52)
    page.locator("[data-step='1']").click()
    assert replay.piles()["a"] == dealt["8"][-2:]

    replay.button("Copy moves").click()
    expect(page.get_by_text("are copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == " ".join(LINE)
    assert_accessible(page)


def test_it_plays_at_the_real_pace(page, alice):
    page.clock.install()
    replay = Table(page, game_with_a_second_thought(alice).get_absolute_url())
    page.clock.pause_at(timezone.now() + timedelta(hours=1))
    slider = page.get_by_role("slider", name="Move")

    replay.button("Play").click()
    for seconds, step in [(9, 0), (2, 1), (8, 1), (2, 2), (40, len(LINE) + 2)]:
        for _ in range(seconds):
            page.clock.fast_forward(1000)
        assert slider.input_value() == str(step)
    expect(replay.button("Play")).to_be_visible()


def test_a_game_without_a_move_has_a_page_too(new_page, alice):
    game = start(alice)
    services.abandon(game)
    page = new_page(viewport=PHONE, color_scheme="dark")
    Table(page, game.get_absolute_url()).button("Play").click()

    expect(page.get_by_text("No move was played.")).to_be_visible()
    assert_fits(page)
    assert_accessible(page)


def test_a_running_game_is_for_its_player_alone(alice, bob):
    address = start(alice).get_absolute_url()
    assert b"card-table" in client_for(alice).get(address).content
    assert client_for(bob).get(address).status_code == 404
    assert client_for().get(address).status_code == 404


def test_a_secret_deal_number_stays_off_both_pages(alice):
    secret = {"secret_deal": True, "private_until": timezone.now() + timedelta(hours=1)}
    client = client_for(alice)
    for game in (win(alice, 617, **secret), start(alice, 617, **secret)):
        html = client.get(game.get_absolute_url()).content.decode()
        assert game.id in html
        assert not any(leak in html for leak in ("eal 617", "/617/", "=617", '"deal": 617'))
