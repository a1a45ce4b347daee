"""Email addresses and resets: a browser that was left signed in does not give away its account."""

from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts.addresses import may_sign_in_with
from accounts.models import User
from freecell_site.settings import SIGN_IN_LIMITS
from tests.support.accounts import (
    NEW_PASSWORD,
    give_address,
    link_in,
    reauthenticated,
    signed_in,
    who,
)
from tests.support.players import PASSWORD, make_user

OLD, NEW = "alice@example.org", "new@example.org"


def change_address(client, email=NEW):
    return client.post("/accounts/email/", {"email": email, "action_add": ""})


def sign_up(name, email):
    form = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post("/accounts/signup/", form, follow=True)


@pytest.fixture
def ask_for_a_reset(mailoutbox):
    def links_mailed(email):
        mailoutbox.clear()
        page = Client().post("/accounts/password/reset/", {"email": email}, follow=True).text
        assert "Check your mail" in page
        assert "contact us" not in page
        return [link_in(mail) for mail in mailoutbox]

    return links_mailed


def reset(link):
    client, form = Client(), {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    return client.post(client.get(link).url, form, follow=True).text


@pytest.mark.parametrize("action", ["action_add", "action_remove"])
def test_an_address_changes_only_after_the_password(alice, mailoutbox, action):
    give_address(alice)
    client, email = signed_in(), NEW if action == "action_add" else OLD
    asking = client.post("/accounts/email/", {"email": email, action: ""}).url
    assert "Incorrect password" in client.post(asking, {"password": "a guess"}).text
    assert ([a.email for a in EmailAddress.objects.all()], mailoutbox) == ([OLD], [])

    client.post(asking, {"password": PASSWORD})
    assert EmailAddress.objects.count() == (2 if action == "action_add" else 0)
    assert [mail.to for mail in mailoutbox].count([OLD]) == 1
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert "reauthenticate" in change_address(client, "third@example.org").url


def test_the_old_address_resets_until_the_new_one_is_confirmed(alice, mailoutbox, ask_for_a_reset):
    give_address(alice)
    change_address(client := reauthenticated())
    confirmation, warning = mailoutbox
    assert (warning.to, NEW in warning.body) == ([OLD], True)
    assert ask_for_a_reset(NEW) == []
    (old_link,) = ask_for_a_reset(OLD)

    client.post(link_in(confirmation))
    assert (mailoutbox[-1].to, NEW in mailoutbox[-1].body) == ([OLD], True)
    assert "That link has run out" in Client().get(old_link, follow=True).text
    assert ask_for_a_reset(OLD) == []
    (link,) = ask_for_a_reset(NEW)
    last_page = reset(link)
    assert last_page.split("<main")[1].count("password is changed") == 1
    assert 'href="/accounts/login/">Sign in' in last_page.split("<main")[1]
    assert (who(client), who(signed_in(NEW, NEW_PASSWORD))) == (None, "alice")
    assert "That link has run out" in Client().get(link, follow=True).text


def test_a_changed_unconfirmed_address_is_told_and_the_new_one_shown(alice, mailoutbox):
    give_address(alice, verified=False)
    change_address(client := reauthenticated())
    assert [mail.to for mail in mailoutbox] == [[NEW], [OLD]]
    page = client.get("/accounts/").text
    assert (NEW in page, "Not confirmed" in page, "None yet" in page) == (True, True, False)


def test_an_unconfirmed_address_is_confirmed_before_it_resets(db, ask_for_a_reset):
    sign_up("alice", OLD)
    make_user("root", email="Root@example.org")  # As `createsuperuser` leaves one.
    for email in (OLD, "root@example.org"):
        (link,) = ask_for_a_reset(email)
        assert "/confirm-email/" in link
        assert Client().post(link).url == "/accounts/password/reset/"
        assert "/reset/key/" in ask_for_a_reset(email)[0]


def test_an_earlier_members_only_address_still_resets(alice, bob, ask_for_a_reset):
    give_address(alice, verified=False)
    make_user("root", email="root@example.org")
    give_address(bob, "bob@example.org")
    EmailAddress.objects.create(user=bob, email="planted@example.org")
    migration = import_module("accounts.migrations.0003_earlier_addresses_and_devices")
    migration.grandfather_addresses(apps, None)

    assert ask_for_a_reset("planted@example.org") == []
    assert "/reset/key/" in ask_for_a_reset("root@example.org")[0]
    assert "/reset/key/" in ask_for_a_reset(OLD)[0]
    change_address(reauthenticated())
    assert "/confirm-email/" in ask_for_a_reset(NEW)[0]


def test_signing_up_does_not_say_that_an_address_is_taken(alice, mailoutbox, ask_for_a_reset):
    give_address(alice)
    taken, free = sign_up("bob", OLD), sign_up("carol", NEW)
    assert taken.redirect_chain == free.redirect_chain == [("/", 302)]
    told = [[str(m) for m in answer.context["messages"]] for answer in (taken, free)]
    assert [message.replace(OLD, NEW) for message in told[0]] == told[1]
    assert "already exists" in mailoutbox[0].body
    (link,) = ask_for_a_reset(OLD)
    reset(link)
    assert who(signed_in(OLD, NEW_PASSWORD)) == "alice"
    assert who(signed_in("bob")) == "bob"


def test_many_claims_to_one_address_cost_few_mails_and_hashes(db, ask_for_a_reset):
    for number in range(5):
        make_user(f"claimant{number}", email=OLD)
    assert len(ask_for_a_reset(OLD)) == 3
    assert len(may_sign_in_with(OLD)) == 3


@pytest.mark.parametrize(
    ("email", "complaint"),
    [("me@שלום1.com", "cannot send mail"), ("m" * 250 + "@example.org", "at most 254")],  # noqa: RUF001
    ids=["right to left", "long"],
)
def test_an_address_that_cannot_be_used_is_refused_everywhere(alice, email, complaint):
    assert complaint in sign_up("bob", email).text
    assert complaint in change_address(reauthenticated(), email).text
    assert complaint in Client().post("/accounts/password/reset/", {"email": email}).text
    assert User.objects.count() == 1


def test_a_reset_ends_a_lock_out(alice, settings, ask_for_a_reset):
    settings.ACCOUNT_RATE_LIMITS = SIGN_IN_LIMITS
    cache.clear()
    give_address(alice)
    for name in ["Alice", OLD] * 10:
        signed_in(name, "a guess")
    assert who(signed_in()) is None
    reset(ask_for_a_reset(OLD)[0])
    assert who(signed_in("alice", NEW_PASSWORD)) == who(signed_in(OLD, NEW_PASSWORD)) == "alice"


def test_signing_in_with_an_address_does_not_say_that_it_is_taken(alice):
    give_address(alice)
    for name, email in [("bob", OLD), ("carol", NEW)]:
        form = {"username": name, "email": email, "password1": NEW_PASSWORD}
        Client().post("/accounts/signup/", form | {"password2": NEW_PASSWORD})
        assert who(signed_in(email, NEW_PASSWORD)) == name
    assert who(signed_in(OLD)) == "alice"


@pytest.mark.parametrize("way", ["reset", "change"])
def test_a_new_password_stops_a_change_of_address(alice, mailoutbox, ask_for_a_reset, way):
    give_address(alice)
    change_address(reauthenticated())
    confirmation = link_in(mailoutbox[0])
    if way == "reset":
        reset(ask_for_a_reset(OLD)[0])
    else:
        form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        signed_in().post("/accounts/password/change/", form)
    Client().post(confirmation)
    assert [address.email for address in EmailAddress.objects.all()] == [OLD]
    assert who(signed_in(OLD, NEW_PASSWORD)) == "alice"
