"""Friends and sessions on a real server: what reaches an open page, and what closes its sockets."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.players import PASSWORD, make_user
from tests.support.races import Remote, Room
from tests.support.table import Table

SESSION_ENDED = 4401


def submit(remote, path, **form):
    token = remote.http.cookies["csrftoken"]
    answer = remote.http.post(path, data={**form, "csrfmiddlewaretoken": token})
    assert answer.status_code == 302, answer.text


def test_two_players_become_friends_and_a_challenge_arrives_at_the_table(new_page, alice, bob):
    hers, his = new_page(alice), new_page(bob, viewport=PHONE)
    his.goto("/friends/")
    expect(his.get_by_text("No friends yet.")).to_be_visible()
    hers.goto("/friends/")
    hers.get_by_label("Find a player").fill("bo")
    hers.get_by_role("button", name="Add friend: bob").click()
    his.get_by_role("button", name="Accept: alice").click()
    expect(hers.locator("#acquaintances")).to_contain_text("Online · No races yet")
    assert_accessible(hers)
    assert_fits(his)

    Table(his, "/play/1/")
    hers.goto("/players/bob/")
    hers.get_by_role("button", name="Challenge: bob").click()
    expect(his.get_by_text("alice challenges you to a race.")).to_be_visible()
    his.get_by_role("button", name="Accept").click()
    expect(hers.locator("#seats li")).to_have_count(2)
    expect(his).to_have_url(hers.url)


def test_the_account_pages_are_accessible_and_fit_a_phone(new_page, alice):
    page = new_page(alice, viewport=PHONE)
    for path in ("", "email/", "password/change/", "delete/", "logout/"):
        page.goto(f"/accounts/{path}")
        assert_accessible(page)
        assert_fits(page)


def test_signing_out_closes_that_sessions_sockets_only(server, alice):
    here, there = Remote(server, alice), Remote(server, alice)
    with here.socket(f"/ws/races/{Room(alice).code}/") as leaving, there.socket("/ws/me/") as other:
        leaving.expect("race")
        other.expect("hello")
        submit(here, "/accounts/logout/")
        assert leaving.close_code() == SESSION_ENDED
        other.send(type="ping")
        other.expect("pong")


@pytest.mark.parametrize(
    ("path", "form"),
    [("/accounts/logout/everywhere/", {}), ("/accounts/delete/", {"password": PASSWORD})],
)
def test_ending_every_session_closes_every_socket(server, alice, path, form):
    with Remote(server, alice).socket("/ws/me/") as elsewhere:
        elsewhere.expect("hello")
        submit(Remote(server, alice), path, **form)
        assert elsewhere.close_code() == SESSION_ENDED


def test_deactivating_in_the_admin_closes_the_racers_socket(server, new_page, alice, bob):
    room = Room(alice, bob, deal=617).run()
    admin = new_page(make_user("operator", is_staff=True, is_superuser=True))
    with Remote(server, alice).socket(f"/ws/races/{room.code}/") as socket:
        socket.expect("game")
        admin.goto(f"/admin/accounts/user/{alice.pk}/change/")
        admin.uncheck("[name=is_active]")
        admin.click("[name=_save]")
        assert socket.close_code() == SESSION_ENDED
