"""On a real server: the socket, a restart, and the page."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.clubs.services import create_club
from games.tournaments.models import Series, Tournament
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.races import Remote
from tests.support.server import wait_for
from tests.support.table import Table
from tests.support.tournaments import ROUNDS, Cup

SHORT = 738291
TYPED = [move[:2] for move in WINNING_LINES[SHORT]]


def start_now(event):
    event.tournament.deals.filter(order=5).delete()
    event.tournament.deals.filter(order=1).update(number=SHORT)
    now = timezone.now()
    Tournament.objects.filter(code=event.code).update(starts_at=now, due_at=now)


def test_the_socket_deals_each_round_and_a_kill_in_the_break_loses_nothing(
    start_server, olga, alice, bob
):
    server, event = start_server(), Cup(olga, alice, bob, **{**ROUNDS, "break_s": 3})
    path = f"/ws/tournaments/{event.code}/"
    with Remote(server, alice).socket(path) as own, Remote(server).socket(path) as watching:
        assert own.expect("tournament")["entry"]["username"] == "alice"
        start_now(event)
        game = own.expect("game")["record"]["game"]
        assert game["deal"] is None
        watching.send(type="moves", game=game["id"], version=0, moves=["1a"])
        assert watching.expect("error")["code"] == "not_entered"
        own.send(type="moves", game=["x"], version=0, moves=["1a"])
        assert own.expect("error")["code"] == "malformed"
        own.send(type="moves", game=game["id"], version=0, moves=WINNING_LINES[SHORT])
        assert own.expect("ack")["status"] == "won"
        watching.expect("tournament", lambda news: news["tournament"]["standings"][0]["won"])
        assert not {"game", "progress"} & {message["type"] for message in watching.heard}
        assert game["id"] not in str(watching.heard)
    event.give_up(bob)
    server.stop()
    server.start()
    wait_for(lambda: event.tournament.round == 2, "the second round")
    assert event.tournament.games.count() == 4
    assert event.table("points") == [("alice", 2), ("bob", 0)]


def test_a_socket_closes_when_its_viewer_leaves_the_private_club(server, olga, alice):
    club = create_club(owner=olga, name="Hidden", joining="invite")
    membership = club.memberships.create(player=alice)
    path = f"/ws/tournaments/{Cup(olga, club=club.slug).code}/"
    with Remote(server).socket(path) as outsider, Remote(server, alice).socket(path) as member:
        assert outsider.close_code() == 4404
        member.expect("tournament")
        membership.delete()
        assert member.close_code() == 4404


def test_from_the_form_to_the_podium(new_page, olga, bob):
    desk = new_page(olga, timezone_id="Asia/Tokyo", locale="en-GB")
    desk.goto("/tournaments/")
    desk.get_by_role("link", name="New tournament").click()
    desk.get_by_label("Name").fill("<b>Tea</b> cup")
    desk.get_by_label("Deals", exact=True).fill("2")
    desk.get_by_label("Who can enter").select_option("link")
    desk.get_by_label("Starts").fill("2020-01-01T09:00")
    desk.get_by_role("button", name="Schedule it").click()
    expect(desk.get_by_role("alert")).to_contain_text("must be in the future")
    assert_accessible(desk)
    tomorrow = timezone.now().date() + timedelta(days=2)
    desk.get_by_label("Starts").fill(f"{tomorrow}T09:00")
    desk.get_by_role("button", name="Schedule it").click()
    expect(desk.get_by_role("heading", level=1)).to_have_text("<b>Tea</b> cup")
    expect(desk.locator("time").first).to_contain_text("9:00 GMT+9")
    event = Cup(olga, bob, code=Tournament.objects.get().code)
    assert event.tournament.starts_at.hour == 0

    phone = new_page(viewport=PHONE, reduced_motion="reduce")
    phone.goto(desk.url)
    phone.get_by_label("Your name").fill("Aunt May")
    phone.get_by_role("button", name="Join").click()
    expect(desk.get_by_role("rowheader", name="Aunt May")).to_be_visible()
    phone.wait_for_selector("body[data-guest]")
    start_now(event)
    expect(phone.get_by_role("button", name="Play deal 1")).to_be_visible()
    phone.keyboard.press("n")
    table = Table(phone)
    table.type(TYPED[:3])
    wait_for(lambda: table.game.version == 3)
    phone.reload()
    Table(phone).type(TYPED[3:])
    expect(phone.locator("#next-step")).to_contain_text("You won in")
    phone.keyboard.press("n")
    expect(table.part("caption")).to_have_text("Deal 2 of 2")
    assert_fits(phone)
    phone.get_by_role("button", name="Give up this deal").click()
    phone.get_by_role("button", name="Give it up").click()
    expect(phone.locator("#next-step")).to_contain_text("You have played every deal")

    Tournament.objects.update(starts_at=timezone.now() - timedelta(hours=1), due_at=timezone.now())
    expect(desk.get_by_role("list", name="The podium")).to_contain_text("Aunt May")
    expect(phone.locator("#next-step")).to_contain_text("You finished 1st of 2")
    for page in (desk, phone):
        page.get_by_role("button", name="Deal by deal").click()
        expect(page.locator("a.result")).to_have_count(1)
        assert_fits(page)
    assert_accessible(desk)
    desk.locator("a.result").click()
    expect(desk).to_have_url(re.compile("/games/"))
    desk.go_back()
    expect(desk.locator("a.result")).to_have_count(1)


def test_a_round_is_dealt_onto_the_open_page_and_a_series_is_made_and_edited(new_page, olga, bob):
    club = create_club(owner=olga, name="M" * 40)
    club.memberships.create(player=bob)
    event = Cup(olga, olga, bob, club=club.slug, **{**ROUNDS, "break_s": 3, "starts_in_s": 600})
    page = new_page(olga, viewport=PHONE)
    page.goto(f"/tournaments/{event.code}/")
    assert_fits(page)
    start_now(event)
    table = Table(page)
    event.give_up(bob)
    expect(page.get_by_text("Make a move to stay in this round")).to_be_visible()
    assert page.get_by_text("Lunch arena has started").count() == 0
    table.type(TYPED)
    expect(table.part("caption")).to_have_text("Round 2 of 2")
    event.do(olga, "cancel")
    expect(page.locator("#next-step")).to_contain_text("Its organiser cancelled it")

    page.goto("/tournaments/new/")
    page.get_by_role("button", name="Weekly league").click()
    page.get_by_label("Name").fill("League")
    page.get_by_label("Starts").fill(f"{timezone.now().date() + timedelta(days=2)}T19:00")
    page.get_by_label("Time zone").fill("Europe/Lisbon")
    page.get_by_role("button", name="Schedule it").click()
    expect(page.get_by_text("at 19:00, Europe/Lisbon")).to_be_visible()
    assert_accessible(page)
    before = Series.objects.get().terms()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Allow undo").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("There is no undo.")).to_be_visible()
    assert Series.objects.get().terms() == {**before, "allow_undo": False}
