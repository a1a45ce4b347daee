"""A banned player's browser stays theirs until they sign out."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from accounts.players import GUEST_KEY
from accounts.services import delete_account
from tests.moderation.support import act
from tests.support.browser import PHONE, assert_fits
from tests.support.players import client_for, make_user
from tests.support.races import Room

REFUSAL = "Your account is banned, so you cannot play."


@pytest.fixture(params=["member", "guest"])
def banned(request, alice, moderator):
    client = client_for(alice if request.param == "member" else None)
    client.game = client.post("/api/v1/games/", {}).json()
    act(moderator, "ban", User.objects.get(games=client.game["id"]), "Scripts.")
    return client


def test_every_write_is_refused_and_makes_no_guest(banned, bob):
    room, users = Room(bob), User.objects.count()
    for route in (
        *("games/", "games/winnable/", "imports/", "daily/", "races/", "quick-match/"),
        f"races/{room.code}/join/",
        f"games/{banned.game['id']}/moves/",
    ):
        answer = banned.post(f"/api/v1/{route}", {})
        assert (answer.status_code, answer.json()) == (403, {"code": "banned", "detail": REFUSAL})
    page = banned.post("/daily/play/")
    assert (page.status_code, REFUSAL in page.text) == (403, True)
    assert User.objects.count() == users


def test_the_notice_stays_until_they_sign_out(banned):
    assert "Scripts." in banned.get("/notices/").text
    assert "Scripts." in banned.get("/play/").text
    assert "Sign out?" in banned.get("/accounts/logout/").text

    assert "Scripts." not in banned.post("/accounts/logout/", follow=True).text
    assert banned.post("/api/v1/games/", {}).status_code == 201


def test_a_guest_made_before_does_not_hide_the_ban_nor_outlast_it(alice, moderator):
    client = client_for(alice)
    session = client.session
    session[GUEST_KEY] = make_user("Guest-1", is_guest=True).pk
    session.save()

    act(moderator, "ban", alice)
    assert client.post("/api/v1/games/", {}).json()["code"] == "banned"
    act(moderator, "reinstate", alice)
    assert client.post("/api/v1/games/", {}).json()["player"]["username"] == "alice"


def test_a_deleted_accounts_other_browser_plays_as_a_guest(alice):
    client = client_for(alice)
    delete_account(user=alice)
    game = client.post("/api/v1/games/", {}).json()
    assert client.get(f"/api/v1/games/{game['id']}/").json()["player"]["guest"]


def test_the_table_and_the_race_pages_say_so(new_page, alice, bob, moderator):
    room, page = Room(bob), new_page(alice, viewport=PHONE)
    act(moderator, "ban", alice, "Scripts.")

    page.goto("/play/")
    expect(page.get_by_text(REFUSAL)).to_be_visible()
    expect(page.locator(".unread-notice")).to_contain_text("Reason: Scripts.")
    page.goto(f"/races/{room.code}/")
    page.get_by_role("button", name="Later").click()
    page.get_by_role("button", name="Join").click()
    expect(page.get_by_text(REFUSAL)).to_be_visible()
    assert_fits(page)

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Sign out").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert not User.objects.filter(is_guest=True).exists()
