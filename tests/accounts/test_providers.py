"""Signing up and in through an OpenID Connect provider."""

import json
from datetime import timedelta

import httpx
import pytest
import time_machine
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone

from accounts import signing_in
from accounts.models import User
from freecell_site import environment
from siteconfig.models import SignUpLink
from tests.hosting.sites import free_port
from tests.support.accounts import (
    NEW_PASSWORD,
    give_address,
    guest_with_a_game,
    reauthenticated,
    signed_in,
    who,
)
from tests.support.players import PASSWORD
from tests.support.site_settings import set_site

LOGIN, SIGN_UP = "/accounts/oidc/acme/login/", "/accounts/connections/signup/"


@pytest.fixture(autouse=True)
def configure(db, issuer, settings, monkeypatch):
    def with_variables(**changes):
        variables = {"URL": f"{issuer}/", "CLIENT_ID": "freecell", "SECRET": "shared"} | changes
        monkeypatch.setenv("FREECELL_OIDC", "Acme")
        for name, value in variables.items():
            monkeypatch.setenv(f"FREECELL_OIDC_ACME_{name}", value)
        apps = environment.providers("FREECELL_OIDC")
        others = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": others | {"APPS": apps}}

    monkeypatch.setattr(environment, "names_read", set())
    with_variables()
    return with_variables


@pytest.fixture
def visit(issuer):
    """To the provider and back, as the person whom it calls `sub`."""

    def there_and_back(client, sub="carol", start=LOGIN, **claims):
        claims = {"email": f"{sub}@example.org", "email_verified": True} | claims
        httpx.put(f"{issuer}/users/{sub}", json=claims).raise_for_status()
        back = httpx.post(client.post(start).context["url"], data={"sub": sub})
        assert back.is_redirect, back.text
        return client.get(back.headers["Location"])

    return there_and_back


@pytest.fixture
def carol(visit):
    """The browser of a member who has no password."""
    visit(client := Client())
    client.post(SIGN_UP, {"username": "carol"})
    return client


def test_a_guest_signs_up_under_the_name_rules_and_keeps_their_games(alice, visit):
    client, first = guest_with_a_game()
    assert visit(client, start=f"{LOGIN}?next=/daily/", preferred_username="alice").url == SIGN_UP
    assert "is taken" in client.post(SIGN_UP, {"username": "AIice"}).text
    assert who(client).startswith("Guest-")
    assert client.post(SIGN_UP, {"username": "Carol"}).url == "/daily/"
    member = User.objects.get(username="Carol", is_guest=False, email="carol@example.org")
    assert member.emailaddress_set.get().verified

    phone, second = guest_with_a_game()
    visit(phone)
    assert (who(client), who(phone)) == ("Carol", "Carol")
    assert {game.pk for game in member.games.all()} == {first, second}


def test_a_members_address_does_not_open_their_account(alice, visit):
    give_address(alice)
    visit(client := Client(), "alice")
    client.post(SIGN_UP, {"username": "another"})
    assert who(client) == "another"
    assert not User.objects.get(username="another").emailaddress_set.filter(verified=True)


def test_a_member_connects_and_disconnects_after_their_password(alice, visit, mailoutbox):
    give_address(alice)
    client = signed_in()
    asking = client.post(f"{LOGIN}?process=connect").url
    start = client.post(asking, {"password": PASSWORD}).url
    assert "Disconnect" in client.get(visit(client, start=start).url).text
    visit(phone := Client())
    assert (who(phone), mailoutbox[0].to) == ("alice", [alice.email])
    client.post("/accounts/connections/", {"account": SocialAccount.objects.get().pk})
    assert visit(Client()).url == SIGN_UP


def test_a_banned_member_is_told_why_and_stays_out(carol, visit):
    User.objects.update(is_active=False)
    assert (visit(client := Client()).url, who(client)) == ("/notices/", None)


def test_a_member_without_a_password_confirms_through_the_provider(carol, visit):
    connection = {"account": SocialAccount.objects.get().pk}
    assert "Choose a password" in carol.post("/accounts/connections/", connection).text
    assert json.loads(carol.get("/accounts/data/").getvalue())["connections"][0]["uid"] == "carol"
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        assert carol.post("/accounts/password/set/", form).url.startswith(LOGIN)
        asking = carol.post("/accounts/delete/").url
        assert who(carol) == "carol"
        assert visit(carol, start=asking).url == "/accounts/delete/"
        carol.post("/accounts/delete/")
    assert (who(carol), SocialAccount.objects.count()) == (None, 0)


def test_signing_up_is_limited_by_address(visit, rate_limits):
    visit(client := Client())
    for _ in range(120):
        signing_in.SIGN_UPS.hit("127.0.0.1")
    assert client.post(SIGN_UP, {"username": "carol"}).status_code == 429


def test_a_provider_that_is_away_or_gone_breaks_no_page(carol, configure, settings, caplog):
    assert "did not work" in Client().get(f"{LOGIN}callback/?code=1&state=stale").text
    configure(URL=f"http://127.0.0.1:{free_port()}")
    assert "did not work" in Client().post(LOGIN).text
    assert "through a provider failed" in caplog.text
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": []}}
    assert Client().post(LOGIN).status_code == 404
    assert "connected none" in carol.get("/accounts/connections/").text


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"SECRET": ""}, "set FREECELL_OIDC_ACME_SECRET"),
        ({"URL": "id.example.org"}, "Write it like"),
        ({"URL": "http://id.example.org"}, "needs https"),
    ],
)
def test_a_mistake_in_the_settings_is_named(configure, change, complaint):
    with pytest.raises(ImproperlyConfigured, match=complaint):
        configure(**change)


def test_a_provider_is_no_way_round_closed_or_invited_sign_up(carol, visit):
    visit(halfway := Client(), "erin")
    set_site(signup="closed")
    assert "Sign-up is closed" in visit(Client(), "dave").text
    assert "Sign-up is closed" in halfway.post(SIGN_UP, {"username": "erin"}).text
    visit(phone := Client())
    assert who(phone) == "carol"

    set_site(signup="invite")
    dave = Client()
    assert "by invitation" in visit(dave, "dave").text
    dave.get(SignUpLink.objects.create(note="Dave").path)
    visit(dave, "dave")
    dave.post(SIGN_UP, {"username": "dave"})
    assert {user.username for user in User.objects.all()} == {"carol", "dave"}
    assert SignUpLink.objects.get().uses == 1


@pytest.mark.parametrize(("verified", "status"), [(True, 201), (False, 403)])
def test_a_required_address_may_be_one_that_the_provider_has_verified(visit, verified, status):
    set_site(requires_address=True)
    visit(client := Client(), email_verified=verified)
    client.post(SIGN_UP, {"username": "carol"})
    assert who(client) == "carol"
    assert client.post("/api/v1/games/", {}, "application/json").status_code == status


def test_a_connection_that_someone_left_waiting_is_not_made_later(alice, visit):
    client = reauthenticated()
    there = client.post(f"{LOGIN}?process=connect").context["url"]
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        back = httpx.post(there, data={"sub": "passer-by"})
        assert "reauthenticate" in client.get(back.headers["Location"]).url
        client.post(client.get("/accounts/2fa/totp/activate/").url, {"password": PASSWORD})
    assert not SocialAccount.objects.exists()


def test_a_session_left_open_at_the_provider_does_not_confirm_a_member(carol, visit):
    assert carol.post(LOGIN).context["url"].endswith("&max_age=60")
    now = int(timezone.now().timestamp())
    carol.post("/accounts/logout/")
    visit(carol, auth_time=now - 3600)
    asking = carol.get("/accounts/password/set/").url
    assert "Get a code by email" in carol.get(asking).text
    visit(carol, start=asking, auth_time=now)
    assert carol.get("/accounts/password/set/").status_code == 200
