"""The race room in Chromium, against a real daphne."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from accounts import friends, presence
from games.races.models import Race
from games.races.services.finishing import cancel
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.players import win
from tests.support.races import Remote, Room
from tests.support.server import wait_for
from tests.support.table import Table

LINE = WINNING_LINES[617]
# As behind a proxy that lets no socket through.
REFUSED_SOCKETS = """window.WebSocket = class extends WebSocket {
  constructor(url) { super(url.replace("/ws/", "/refused/")); }
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def seat(page, player):
    return page.locator(f"[data-entrant='{player.username}']:visible")


def test_a_guest_joins_by_nickname_and_nothing_starts_until_the_host_says(enter, alice, bob):
    room = Room(alice, bob)
    hosts, guests = enter(room, alice), enter(room, viewport=PHONE, color_scheme="dark")
    expect(hosts.locator("#lobby-hint")).to_have_text("Everyone is ready. Start when you like.")
    expect(hosts.locator("#head-count")).to_have_text("2 racers · 1 watching")

    guests.get_by_label("Your nickname").fill("alice")
    button(guests, "Join the race").click()
    expect(guests.locator(".toast")).to_contain_text("A signed-up player has that name")
    guests.get_by_label("Your nickname").fill("Aunt May")
    button(guests, "Join the race").click()
    expect(hosts.locator("#lobby-hint")).to_have_text("Waiting for Aunt May to be ready.")
    expect(button(hosts, "Start the race")).to_be_disabled()
    button(guests, "I’m ready").click()
    expect(button(hosts, "Start the race")).to_be_enabled()
    assert room.seen_by()["phase"] == "lobby"
    for page in (hosts, guests):
        assert_accessible(page)
        assert_fits(page)

    hosts.get_by_label("Undo").first.select_option("Forbidden")
    expect(guests.locator("#terms-summary")).to_contain_text("No undo")
    expect(button(guests, "I’m ready")).to_be_visible()
    button(hosts, "Remove: Aunt May").click()
    expect(guests.get_by_text("You no longer have a seat")).to_be_visible()


def test_a_device_clock_ten_minutes_off_changes_nothing(new_page, alice, bob):
    room = Room(alice, bob, deal=617, countdown_s=30, time_limit_s=300)
    page = new_page(bob)
    page.clock.set_system_time(datetime.now(UTC) + timedelta(minutes=10))
    page.goto(f"/races/{room.code}/")
    room.do(alice, "start")
    page.reload()
    expect(page.locator("#countdown strong")).to_have_text(re.compile(r"^(30|[12]\d)$"))
    expect(page.locator("[data-card]")).to_have_count(0)

    room.let_pass(30 + 100)
    page.reload()
    expect(Table(page).part("clock")).to_have_text(re.compile(r"^(2:[2-5]|3:[0-2])\d left$"))


def test_the_link_opens_a_spectators_view_in_the_countdown_and_the_race(enter, alice, bob):
    room = Room(alice, bob, deal=617, countdown_s=30)
    room.do(alice, "start")
    page = enter(room, viewport=PHONE)
    expect(page.locator("#countdown")).to_be_visible()
    expect(page.locator("#gallery li")).to_have_count(2)
    expect(page.locator("canvas")).to_have_count(0)

    room.let_pass(30)
    page.reload()
    expect(page.locator("#gallery canvas")).to_have_count(2)
    hers = Table(enter(room, alice))
    expect(hers.page.locator("canvas")).to_have_count(0)
    hers.type(LINE[:14])
    board = seat(page, alice).get_by_role("img")
    expect(board).to_have_accessible_name("A board with 2 of 52 cards home")
    for shown in (page, hers.page):
        assert_accessible(shown)
    assert_fits(page)

    rated = Room(alice, bob).run(deal=617)
    page.goto(f"/races/{rated.code}/")
    expect(page.get_by_text("its boards stay hidden")).to_be_visible()
    expect(page.locator("canvas")).to_have_count(0)


def test_a_forfeit_asks_first_and_a_cancellation_is_told_at_once(enter, alice, bob, carol):
    room = Room(alice, bob, carol, deal=617).run()
    hers, his = Table(enter(room, alice)), Table(enter(room, bob, viewport=PHONE))
    assert_fits(his.page)
    hers.button("Forfeit").click()
    hers.page.keyboard.press("Enter")
    hers.type(LINE[:2])
    assert hers.commands() == LINE[:2]

    hers.button("Forfeit").click()
    button(hers.page.get_by_role("dialog"), "Forfeit").click()
    expect(hers.page.locator("h1")).to_have_text("You forfeited")
    expect(seat(his.page, alice)).to_contain_text("Forfeited")

    cancel(race=room.race, reason="The organiser called it off.")
    for page in (hers.page, his.page):
        expect(page.get_by_text("The organiser called it off.")).to_be_visible()
    expect(his.page.locator(".card-table")).to_be_hidden()


def test_at_the_limit_cards_home_decide_and_the_rematch_brings_the_room(enter, alice, bob, carol):
    room = Room(alice, bob, carol, time_limit_s=600).run(deal=617)
    room.advance(bob, 30)
    room.advance(alice, 14)
    hers, his = enter(room, alice), enter(room, bob, viewport=PHONE, color_scheme="dark")
    Table(hers)
    room.let_pass(600)

    expect(hers.locator("h1")).to_have_text("bob won the race")
    expect(hers.locator("#places th")).to_have_text(["bob", "alice", "carol"])
    expect(seat(hers, bob)).to_contain_text(re.compile(r"\d+ home.*\+\d+"))
    expect(hers.locator("#terms-summary")).to_contain_text("Deal #617")
    expect(hers.locator(".race-chart path")).to_have_count(3)
    expect(hers.locator(".run .board")).to_have_count(2)
    expect(hers.locator(".run .is-home")).to_have_count(0)
    hers.get_by_label("Time in the race").press("End")
    expect(hers.locator(".run .is-home")).to_have_count(2 + room.game_of(bob).home)
    expect(his.locator(".run .board")).to_have_count(2)
    for page in (hers, his):
        assert_accessible(page)
        assert_fits(page)

    button(hers, "Rematch").click()
    expect(seat(hers, carol)).to_contain_text("Not here right now")
    expect(his).to_have_url(hers.url)
    assert Race.objects.get(previous=room.race).code in hers.url
    button(his, "I’m ready").click()
    expect(hers.locator("#lobby-hint")).to_contain_text("Not here: carol.")
    button(hers, "Start the race").click()
    expect(his.locator("#standings li")).to_have_count(2)


def test_a_match_shows_its_score_and_a_player_can_stay_behind(enter, alice, bob):
    room = Room(alice, bob, best_of=3).run(deal=617).finish(alice, bob)
    hers, his = enter(room, alice), enter(room, bob)
    expect(his.locator(".match-wins")).to_have_text(["alice 1", "bob 0"])
    button(hers, "Next deal").click()
    button(his, "Stay here").click()
    expect(hers.locator("#match")).to_contain_text("Deal 2 of up to 3")
    expect(hers.locator("#seats li")).to_have_count(1)
    button(his, "Next deal").click()
    for page in (hers, his):
        expect(page.locator("#seats li")).to_have_count(2)


def test_without_a_socket_the_race_is_played_and_followed_by_rest(new_page, alice, bob):
    room = Room(alice, bob, deal=617).run()
    page = new_page(alice)
    page.add_init_script(REFUSED_SOCKETS)
    table = Table(page, f"/races/{room.code}/")
    table.type(LINE[:5])
    assert table.commands() == LINE[:5]
    room.advance(bob, 14)
    expect(seat(page, bob)).to_contain_text("2 home")


def test_a_reload_and_a_restarted_server_put_the_racer_back(enter, start_server, alice, bob):
    server = start_server()
    room = Room(alice, bob, deal=617).run()
    table = Table(enter(room, alice, base_url=server.url))
    table.type(LINE[:5])
    table.saved()
    before = table.piles()
    table.page.reload()
    assert Table(table.page).piles() == before
    table.page.goto("/")
    table.page.get_by_role("link", name="Go back").click()
    assert Table(table.page).piles() == before

    server.stop()
    table.type(LINE[5:10])
    expect(table.part("saving")).to_have_text("Not saved yet")
    expect(table.page.locator("#link-notice")).to_contain_text("Reconnecting")
    server.start()
    expect(table.page.locator("#link-notice")).to_be_empty(timeout=40_000)
    assert table.commands() == LINE[:10]
    table.assert_matches_server()
    assert room.column("status")["alice"] == "playing"
    expect(table.part("clock")).to_have_text(re.compile(r"^1[2-4]:\d\d left$"))


def test_a_win_that_arrives_after_the_limit_is_explained(new_page, alice, bob):
    room = Room(alice, bob, deal=617, time_limit_s=600).run()
    room.advance(alice, len(LINE) - 1)
    page = new_page(alice)
    page.add_init_script(REFUSED_SOCKETS)
    table = Table(page, f"/races/{room.code}/")
    page.context.set_offline(True)
    table.type(LINE[-1:])
    expect(table.part("saving")).to_have_text("Not saved yet")
    # The table hears of it first, when the game is out of time but the race is not yet settled.
    page.route(f"**/api/v1/races/{room.code}/", lambda route: route.abort())
    room.let_pass(600)
    page.context.set_offline(False)
    expect(page.locator(".is-home")).not_to_have_count(52)
    page.unroute_all()
    expect(page.get_by_text("did not reach the site before the race ended")).to_be_visible()


def test_a_racer_on_another_page_is_called_to_the_start(new_page, server, alice, bob):
    room = Room(alice, bob, deal=617)
    page = new_page(bob)
    page.goto("/how-to-play/")
    wait_for(lambda: presence.online_among([bob.pk]))
    Remote(server, alice).post(f"/api/v1/races/{room.code}/start/")
    page.get_by_role("link", name="Take a look").click()
    expect(page.locator("#standings li")).to_have_count(2)


def test_chat_is_text_and_a_block_silences_its_author(enter, alice, bob):
    room = Room(alice, bob)
    hers, his = enter(room, alice), enter(room, bob)
    expect(hers.get_by_text("Nothing said yet.")).to_be_visible()
    his.get_by_label("Your message").fill("<img src=x> good luck")
    his.keyboard.press("Enter")
    expect(his.get_by_label("Your message")).to_have_value("")
    hers.get_by_text("<img src=x> good luck").click()
    button(hers, "Block").click()
    button(hers.get_by_role("dialog"), "Block").click()
    expect(hers.get_by_text("Nothing said yet.")).to_be_visible()
    assert friends.has_blocked(alice, bob)


def test_a_visitor_follows_a_beat_my_time_link(new_page, alice):
    game = win(alice, 617, seconds=95)
    page = new_page(viewport=PHONE)
    page.goto(f"/games/{game.id}/ghost/")
    expect(page.locator("h1")).to_have_text("Can you beat 1:35.0?")
    assert_accessible(page)
    button(page, "Race the ghost").click()
    assert Table(page).piles()["1"] == "7D TD TH KD 4C 4S JD"
    expect(page.locator("#standings")).to_contain_text("Ghost of alice")
    expect(page.locator("#terms-summary")).to_contain_text("Ghost race, unrated")


def test_the_lobby_lists_a_quick_match_for_others_to_join(new_page, alice):
    visitors, hers = new_page(viewport=PHONE), new_page(alice)
    visitors.goto("/races/")
    expect(visitors.get_by_text("No public room is open")).to_be_visible()
    hers.goto("/")
    button(hers, "Quick match").click()
    expect(visitors.get_by_role("link", name="Join: alice’s race")).to_be_visible()
    assert_accessible(visitors)
    assert_fits(visitors)
    visitors.get_by_role("button", name="Quick match").click()
    expect(button(hers, "Start the race")).to_be_enabled()
    expect(visitors.locator("#lobby-hint")).to_contain_text("starts within a minute")
