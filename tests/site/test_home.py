"""The home page, and the part of it that is fetched again."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts import friends, presence
from accounts.models import User
from freecell_site import whats_on
from games.races.models import Race
from games.tournaments.daily import start_daily
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, make_user, play, start
from tests.support.races import Room

SECRET_DEAL = 738291
PATHS = ("/", "/whats-on/")


def seen_by(viewer=None):
    return client_for(viewer).get("/").text


def befriend(one, other):
    friends.befriend(user=one, other=other)
    friends.befriend(user=other, other=one)


def make_busy(viewer, count):
    """That many each of online friends, open rooms, live races and the viewer's own rooms."""
    for _ in range(count):
        first = User.objects.count()
        friend, *racers = (make_user(f"player{first + n}") for n in range(3))
        befriend(viewer, friend)
        presence.arrive(friend, "site")
        Room(friend, visibility="friends")
        Room(friend, visibility="public")
        Room(*racers, visibility="public").run(deal=SECRET_DEAL).advance(racers[1], 18)
        Room(viewer)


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


def test_looking_makes_no_guest_and_no_session(db):
    for path in PATHS:
        assert "sessionid" not in client_for().get(path).cookies
    assert not User.objects.exists()


@pytest.mark.parametrize("count", [1, 7])
def test_the_queries_do_not_grow_with_the_site(alice, count):
    make_busy(alice, count)
    play(start(alice, 617), WINNING_LINES[617][:3])
    counts = []
    for client in (client_for(), client_for(alice)):
        for path in PATHS:
            with CaptureQueriesContext(connection) as captured:
                page = client.get(path).text
            counts.append(len(captured))
    assert counts == [3, 3, 13, 11]
    assert page.count("Watch: ") == min(count, whats_on.LIVE_RACES)
    assert page.count("data-challenge=") == min(count, whats_on.FRIENDS)


def test_an_open_page_follows_the_site_and_survives_an_outage(new_page, alice, bob):
    befriend(alice, bob)
    page = new_page(alice, viewport=PHONE)
    page.clock.install()
    page.goto("/")
    expect(page.get_by_text("No friend is online")).to_be_visible()
    page.get_by_role("button", name="Quick match").focus()

    make_busy(alice, 1)
    presence.arrive(bob, "site")
    page.clock.fast_forward(15_000)
    expect(page.get_by_role("heading", name="Racing now")).to_be_visible()
    expect(page.get_by_role("button", name="Quick match")).to_be_focused()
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
