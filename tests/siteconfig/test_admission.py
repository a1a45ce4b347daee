"""Closed or invited sign-up, guests turned off, and a required address. For providers, see
tests/accounts/test_providers.py; for every route, tests/site/test_roles.py."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import admission
from accounts.models import User
from siteconfig.models import SignUpLink
from tests.support.accounts import give_address, guest_with_a_game, link_in, who
from tests.support.players import PASSWORD, client_for, make_user, start
from tests.support.races import Room
from tests.support.site_settings import FORM, set_site

pytestmark = pytest.mark.usefixtures("db")


def sign_up(client, name="carol", **more):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", form | more)


def deal(client):
    answer = client.post("/api/v1/games/", {"deal": 2}, content_type="application/json")
    return answer.json().get("code", answer.status_code)


@pytest.mark.parametrize(("mode", "said"), [("closed", "is closed"), ("invite", "by invitation")])
def test_the_variable_overrules_the_admin_and_members_still_sign_in(
    alice, client, settings, mode, said
):
    set_site(signup="open")
    settings.FREECELL_SIGNUP = mode
    assert said in client.get("/accounts/signup/").text
    assert said in sign_up(client).text
    assert User.objects.get() == alice
    client.post("/accounts/login/", {"login": "alice", "password": PASSWORD})
    assert who(client) == "alice"
    client.force_login(make_user("root", is_staff=True, is_superuser=True))
    assert "set by FREECELL_SIGNUP" in client.get(FORM).text


def test_a_link_admits_as_many_as_it_allows_however_a_chat_mangles_it():
    set_site(signup="invite")
    link = SignUpLink.objects.create(note="Two friends", max_uses=2)
    (guest, game), second, third = guest_with_a_game(), Client(), Client()
    mangled = link.path.replace(link.code, link.code.upper() + ").")
    for client, path in ((guest, link.path), (second, mangled), (third, link.path)):
        assert "password1" in client.get(path).text

    assert "password1" in sign_up(guest, password2="a slip").text
    sign_up(guest)
    sign_up(second, "dave")
    assert "That invitation does not work" in sign_up(third, "erin").text
    assert [who(client) for client in (guest, second, third)] == ["carol", "dave", None]
    assert User.objects.get(username="carol").games.get().pk == game


def test_of_two_who_want_the_last_place_at_once_one_gets_it(client, monkeypatch):
    set_site(signup="invite")
    client.get(SignUpLink.objects.create(note="One").path)
    SignUpLink.objects.update(uses=1)
    monkeypatch.setattr(admission, "may_sign_up", lambda request: True)  # It asked just before.
    assert "does not work" in sign_up(client).text
    assert not User.objects.exists()


def test_a_link_is_no_use_once_it_ends_or_is_deleted_or_sign_up_closes(client):
    set_site(signup="invite")
    ended = SignUpLink.objects.create(note="Old", ends_at=timezone.now() - timedelta(seconds=1))
    for path in (ended.path, "/accounts/signup/?invitation=%00"):
        assert "does not work" in client.get(path).text
    for withdraw in (SignUpLink.objects.all().delete, lambda: set_site(signup="closed")):
        link = SignUpLink.objects.create(note="New", ends_at=None)
        assert "password1" in client.get(link.path).text
        withdraw()
        sign_up(client)
        assert not User.objects.exists()


def test_without_guests_one_finishes_their_game_and_keeps_it_by_signing_up(client):
    guest, game = guest_with_a_game()
    set_site(allows_guests=False)
    assert (deal(client), deal(guest)) == ("guests_off", "guests_off")
    assert User.objects.count() == 1
    batch = {"version": 0, "moves": ["1a"]}
    moved = guest.post(f"/api/v1/games/{game}/moves/", batch, content_type="application/json")
    assert moved.json()["version"] == 1
    sign_up(guest)
    assert guest.post("/api/v1/races/", {}, content_type="application/json").status_code == 201
    assert User.objects.get(username="carol").games.get().pk == game


def test_without_guests_a_room_asks_a_visitor_to_sign_in_and_not_for_a_nickname(alice, client):
    path = f"/races/{Room(alice).code}/"
    assert "Your nickname" in client.get(path).text
    set_site(allows_guests=False)
    page = client.get(path).text
    assert "Sign in to join" in page
    assert "Your nickname" not in page
    assert "Join the race" in client_for(alice).get(path).text


def test_a_required_address_is_asked_for_and_must_be_confirmed_before_playing(client, mailoutbox):
    set_site(requires_address=True)
    assert "email" in sign_up(client).context["form"].errors
    sign_up(client, email="carol@example.org")
    assert (who(client), deal(client)) == ("carol", "address_unconfirmed")
    assert "confirm an email address" in client.get("/").text
    client.post(link_in(mailoutbox[0]))
    assert deal(client) == 201
    assert "confirm an email address" not in client.get("/").text


def test_the_strictest_site_adds_no_query_to_a_move(alice, django_assert_num_queries):
    give_address(alice)
    game, client = start(alice), client_for(alice)

    def move(version, command):
        with django_assert_num_queries(4, exact=False) as queries:
            client.post(f"/api/v1/games/{game.pk}/moves/", {"version": version, "moves": [command]})
        return len(queries)

    usual = move(0, "1a")
    set_site(requires_address=True, allows_guests=False, signup="closed")
    assert move(1, "2b") == usual
