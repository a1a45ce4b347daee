"""The home page, and the part of it that is fetched again."""

import itertools

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.translation import get_language
from playwright.sync_api import expect

from accounts import friends, presence
from accounts.models import User
from freecell_site import whats_on
from games.races.models import Race
from games.tournaments.daily import start_daily
from games.tournaments.models import Tournament
from games.tournaments.services import running
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, make_user, play, start
from tests.support.races import Room
from tests.support.tournaments import Cup, make_series

SECRET_DEAL = 738291
PATHS = ("/", "/whats-on/?tournaments", "/whats-on/")


@pytest.fixture(autouse=True)
def _no_earlier_visitor_and_no_search(monkeypatch):
    monkeypatch.setattr("games.analysis.picking.pick_winnable_deal", itertools.count(1).__next__)
    cache.clear()


def seen_by(viewer=None):
    return client_for(viewer).get("/").text


def befriend(one, other):
    friends.befriend(user=one, other=other)
    friends.befriend(user=other, other=one)


def set_off(cup):
    Tournament.objects.filter(code=cup.code).update(starts_at=timezone.now())
    running.advance(cup.tournament)
    return cup


def make_busy(viewer, count):
    """That many each of online friends, open rooms, live races, tournaments and own rooms."""
    for _ in range(count):
        first = User.objects.count()
        friend, *racers = (make_user(f"player{first + n}") for n in range(3))
        befriend(viewer, friend)
        presence.arrive(friend, "site")
        Room(friend, visibility="friends")
        Room(friend, visibility="public")
        Room(*racers, visibility="public").run(deal=SECRET_DEAL).advance(racers[1], 18)
        Room(viewer)
        Cup(friend, viewer)
        set_off(Cup(friend, viewer))


def test_a_room_shows_only_to_those_who_may_find_it(alice, bob):
    befriend(alice, bob)
    rooms = {name: Room(alice, visibility=name) for name in ("public", "friends", "link")}

    def shown(viewer):
        return {name for name, room in rooms.items() if room.code in seen_by(viewer)}

    assert shown(None) == shown(make_user("carol")) == {"public"}
    assert shown(bob) == {"public", "friends"}
    assert "Your room is open" in seen_by(alice)
    assert "Join: " not in seen_by(alice)


def test_a_room_without_a_seat_for_the_viewer_is_left_out(alice, bob, monkeypatch):
    room = Room(alice, bob, visibility="public")
    room.do(alice, "remove", username="bob")
    assert room.code in seen_by()
    assert room.code not in seen_by(bob)
    monkeypatch.setattr(whats_on, "MAX_RACERS", 1)
    assert room.code not in seen_by()


@pytest.mark.parametrize("blocked", ["host", "racer"])
def test_a_block_hides_rooms_and_races_both_ways(alice, bob, blocked):
    other = alice if blocked == "host" else bob
    rooms = [Room(alice, bob, visibility="public") for _ in range(2)]
    rooms[0].run(deal=1)
    blocker, shunned = make_user("blocker"), make_user("shunned")
    friends.block(user=blocker, other=other)
    friends.block(user=other, other=shunned)
    assert all(room.code in seen_by() for room in rooms)
    assert not any(other.name in seen_by(viewer) for viewer in (blocker, shunned))


def test_a_live_race_shows_its_leaders_and_no_secret(alice, bob):
    room = Room(alice, bob, visibility="public").run(deal=SECRET_DEAL)
    game = room.advance(bob, 18)
    for path in PATHS:
        page = client_for().get(path).text
        assert f'value="{game.home}"' in page
        assert page.index("that bob has home") < page.index("that alice has home")
        assert not any(secret in page for secret in (str(SECRET_DEAL), game.pk))
    assert "Your race is under way" in seen_by(bob)
    assert str(SECRET_DEAL) not in seen_by(bob)
    room.finish(alice, bob)
    assert room.code not in seen_by() + seen_by(bob)


def test_only_friends_who_are_online_are_named(alice, bob):
    away, stranger, banned = (make_user(name) for name in ("sleeper", "stranger", "banned-one"))
    for friend in (bob, away, banned):
        befriend(alice, friend)
    assert "No friend is online" in seen_by(alice)
    for user in (bob, bob, stranger, banned):
        presence.arrive(user, "site")
    User.objects.filter(pk=banned.pk).update(is_active=False)
    page = seen_by(alice)
    assert page.count("data-challenge=") == page.count('data-challenge="bob"') == 1


def test_an_unfinished_game_shows_once_it_has_a_move(alice):
    game = start(alice, 617)
    assert "Your unfinished game" not in seen_by(alice)
    play(game, WINNING_LINES[617][:3])
    assert "Deal 617, after 3 moves" in seen_by(alice)
    assert game.pk not in seen_by()

    daily, _ = start_daily(player=alice)
    assert "Your attempt is under way" in seen_by(alice)
    assert str(daily.deal) not in seen_by(alice)


def test_tournaments_show_as_far_as_the_viewer_may_know_of_them(alice, bob):
    public, by_link = Cup(alice), Cup(alice, bob, visibility="link", deals=1)
    assert public.code in seen_by()
    assert by_link.code not in seen_by()
    assert by_link.code in seen_by(bob)
    friends.block(user=bob, other=alice)
    assert public.code not in seen_by(bob)

    set_off(by_link)
    assert "0 of 1 deal played" in seen_by(bob)
    by_link.play(bob, 3)
    assert "Play: Lunch arena" in seen_by(bob)
    by_link.play(bob)
    assert "Play: Lunch arena" not in seen_by(bob)


def test_running_tournaments_do_not_crowd_out_the_next_or_the_viewers_own(alice, bob):
    under_way = [set_off(Cup(alice)) for _ in range(6)]
    under_way[-1].do(bob, "join")
    coming = [Cup(alice, starts_in_s=1000 * n) for n in range(1, 6)]
    coming[-1].do(bob, "join")
    page = seen_by(bob)
    shown = [cup for cup in under_way + coming if cup.code in page]
    assert shown == [under_way[0], under_way[-1], *coming[:2], coming[-1]]


def test_a_series_shows_once_beside_tournaments_that_belong_to_none(alice):
    series, single = make_series(alice), Cup(alice)
    first = set_off(Cup(alice, code=series.tournaments.get().code))
    following = Cup(alice)
    Tournament.objects.filter(code=following.code).update(series=series)
    assert [cup.code in seen_by() for cup in (first, following, single)] == [True, False, True]


def test_visitors_share_one_refresh_and_players_never_do(alice, django_assert_num_queries):
    room = Room(alice)
    with time_machine.travel(timezone.now(), tick=False):
        assert room.code in client_for(alice).get("/whats-on/").text
        first = client_for().get("/whats-on/").text
        assert room.code not in first
        with django_assert_num_queries(0):
            assert client_for().get("/whats-on/").text == first
        assert room.code in client_for(alice).get("/whats-on/").text


def test_visitors_share_a_refresh_only_in_their_own_language(db, monkeypatch):
    monkeypatch.setattr("freecell_site.views.render_to_string", lambda *_: get_language())
    for language in ("de", "ja", "de"):
        assert client_for().get("/whats-on/", HTTP_ACCEPT_LANGUAGE=language).text == language


def test_looking_makes_no_guest_and_no_session(db):
    for path in PATHS:
        assert "sessionid" not in client_for().get(path).cookies
    assert not User.objects.exists()


@pytest.mark.parametrize("count", [1, 5])
def test_the_queries_do_not_grow_with_the_site(alice, count):
    make_busy(alice, count)
    play(start(alice, 617), WINNING_LINES[617][:3])
    counts = []
    for client in (client_for(), client_for(alice)):
        for path in PATHS:
            with CaptureQueriesContext(connection) as captured:
                page = client.get(path).text
            counts.append(len(captured))
    assert counts == [5, 5, 3, 16, 14, 12]
    assert page.count("Watch: ") == min(count, whats_on.LIVE_RACES)
    assert page.count("data-challenge=") == min(count, whats_on.FRIENDS)


def test_an_open_page_follows_the_site_and_survives_an_outage(new_page, alice, bob):
    befriend(alice, bob)
    page = new_page(alice, viewport=PHONE, timezone_id="Asia/Tokyo", locale="en-US")
    page.clock.install()
    page.goto("/")
    expect(page.get_by_text("No friend is online")).to_be_visible()
    page.get_by_role("button", name="Quick match").focus()

    make_busy(alice, 1)
    presence.arrive(bob, "site")
    page.clock.fast_forward(15_000)
    expect(page.get_by_role("heading", name="Racing now")).to_be_visible()
    expect(page.get_by_role("button", name="Quick match")).to_be_focused()
    page.clock.fast_forward(60_000)
    expect(page.locator("#next-tournaments li", has_text="Lunch arena").first).to_contain_text(
        "GMT+9"
    )
    assert_accessible(page)
    assert_fits(page)

    page.context.set_offline(True)
    page.clock.fast_forward(15_000)
    expect(page.get_by_text("may be out of date")).to_be_visible()
    expect(page.get_by_role("heading", name="Racing now")).to_be_visible()
    play(start(alice, 617), WINNING_LINES[617][:3])  # On another device.
    page.context.set_offline(False)
    expect(page.get_by_role("link", name="Carry on with #617")).to_be_visible()

    page.get_by_role("button", name="Challenge: bob").click()
    page.wait_for_url("**/races/*/")
    assert Race.objects.latest("pk").invitations.get().recipient == bob
