"""Authenticator apps, recovery codes, mailed codes, and what the admin asks of staff."""

import base64
import re
import time

import pytest
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from accounts.second_factors import kinds_of
from freecell_site.settings import SIGN_IN_LIMITS
from tests.support.accounts import (
    NEW_PASSWORD,
    give_address,
    guest_with_a_game,
    link_in,
    reauthenticated,
    signed_in,
    who,
)
from tests.support.players import PASSWORD, make_user

SECOND_STEP = "/accounts/2fa/authenticate/"


@pytest.fixture(autouse=True)
def _forget_used_codes():
    cache.clear()


class App:
    """An authenticator app, set up on the account of a client that has given its password."""

    def __init__(self, client):
        secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
        self.totp = TOTP(base64.b32decode(secret), 6, SHA1(), 30)
        page = client.post("/accounts/2fa/totp/activate/", {"code": self.code}, follow=True)
        self.recovery_codes = page.context["unused_codes"]

    @property
    def code(self):
        return self.totp.generate(time.time()).decode()


def gets_in_with(code):
    client = signed_in()
    assert who(client) is None
    client.post(SECOND_STEP, {"code": code})
    return who(client) == "alice"


def mailed_code(client, email, mailoutbox):
    mailoutbox.clear()
    assert (
        "Enter your code"
        in client.post("/accounts/login/code/", {"email": email}, follow=True).text
    )
    return re.search(r"^[A-Z0-9-]{6,}$", mailoutbox[0].body, re.M)[0] if mailoutbox else None


@pytest.mark.parametrize("page", ["totp/activate", "webauthn/add", "recovery-codes/generate"])
def test_a_credential_is_added_only_after_the_password(alice, page):
    assert signed_in().get(f"/accounts/2fa/{page}/").url.startswith("/accounts/reauthenticate/")


def test_each_code_works_once_and_as_people_type_it(alice, mailoutbox):
    give_address(alice)
    app = App(reauthenticated())
    assert [mail.to for mail in mailoutbox] == [[alice.email]]
    code, (spare, other, *_) = app.code, app.recovery_codes
    assert not any(map(gets_in_with, ["", "é", "\0", "9" * 500]))
    assert (gets_in_with(f"{code[:3]} {code[3:]}"), gets_in_with(code)) == (True, False)
    assert (gets_in_with(spare), gets_in_with(spare)) == (True, False)
    assert gets_in_with("".join(chr(0xFF10 + int(digit)) for digit in other))


def test_guessing_codes_is_limited(alice, settings):
    app = App(reauthenticated())
    settings.ACCOUNT_RATE_LIMITS = SIGN_IN_LIMITS
    assert not any(gets_in_with("1") for _ in range(10))
    assert not gets_in_with(app.code)


def test_a_mailed_code_signs_a_guest_in_with_their_game(alice, mailoutbox):
    client, game = guest_with_a_game()
    code = mailed_code(client, give_address(alice).upper(), mailoutbox)
    client.post("/accounts/login/code/confirm/", {"code": "é"})
    assert who(client).startswith("Guest-")
    client.post("/accounts/login/code/confirm/", {"code": f" {code.lower()} "})
    assert (who(client), alice.games.get().pk) == ("alice", game)


def test_a_code_is_mailed_only_to_the_confirmed_address_of_a_member_in_good_standing(
    alice, bob, mailoutbox
):
    give_address(alice, verified=False)
    give_address(bob, "bob@example.org")
    code = mailed_code(client := Client(), bob.email, mailoutbox)
    User.objects.filter(pk=bob.pk).update(is_active=False)
    assert client.post("/accounts/login/code/confirm/", {"code": code}).url == "/notices/"
    for email in (alice.email, bob.email, "nobody@example.org"):
        assert mailed_code(Client(), email, mailoutbox) is None


def test_neither_a_mailed_code_nor_a_reset_skips_the_second_step(alice, mailoutbox):
    give_address(alice)
    app, (client, game) = App(reauthenticated()), guest_with_a_game()
    code = mailed_code(client, alice.email, mailoutbox)
    assert client.post("/accounts/login/code/confirm/", {"code": code}).url == SECOND_STEP
    assert not alice.games.exists()
    client.post(SECOND_STEP, {"code": app.code})
    assert (who(client), alice.games.get().pk) == ("alice", game)

    (client := Client()).post("/accounts/password/reset/", {"email": alice.email})
    form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post(client.get(link_in(mailoutbox[-1])).url, form)
    assert who(client) is who(signed_in(password=NEW_PASSWORD)) is None


@pytest.mark.parametrize("credential", ["", "{", "7", "[]", "{}", '{"response": 7}', '"\\u0000"'])
def test_a_damaged_passkey_is_refused(alice, credential):
    client, form = reauthenticated(), {"credential": credential}
    assert client.post("/accounts/2fa/webauthn/add/", form).context["form"].errors
    assert Client().post("/accounts/2fa/webauthn/login/", form).url == "/accounts/login/"
    App(client)
    assert signed_in().post(SECOND_STEP, form).status_code == 200


class TestStaff:
    @pytest.fixture(autouse=True)
    def root(self, db):
        return make_user("root", is_staff=True, is_superuser=True)

    def test_the_admins_own_form_asks_for_the_second_factor(self, alice):
        app, desk = App(reauthenticated("root")), signed_in()
        form = {"username": "root", "password": PASSWORD, "next": "/admin/auth/group/"}
        assert desk.post("/admin/login/", form).url == SECOND_STEP
        assert desk.get("/admin/").status_code == 302
        assert desk.post(SECOND_STEP, {"code": app.code}).url == "/admin/auth/group/"
        assert desk.get("/admin/").status_code == 200

    def test_a_site_can_require_one(self, settings):
        desk, older = reauthenticated("root"), signed_in("root")
        assert desk.get("/admin/").status_code == 200
        settings.FREECELL_STAFF_SECOND_FACTOR = True
        assert (
            desk.get("/admin/").url == desk.post("/admin/auth/group/add/").url == "/accounts/2fa/"
        )

        app = App(desk)
        older.post("/accounts/reauthenticate/", {"password": PASSWORD})
        asking = older.get("/admin/").url
        assert older.post(asking, {"code": app.code}).url == "/admin/"
        assert older.get("/admin/").status_code == 200
        older.post("/accounts/2fa/totp/deactivate/")
        assert older.get("/admin/").url == "/accounts/2fa/"


def test_an_operator_removes_a_lost_second_factor(alice):
    App(reauthenticated())
    call_command("remove_second_factors", "Alice")
    assert who(signed_in()) == "alice"
    with pytest.raises(CommandError, match="has no second factor"):
        call_command("remove_second_factors", "alice")


def test_the_download_names_them_without_a_secret_and_deletion_removes_them(alice):
    App(client := reauthenticated())
    text = client.get("/accounts/data/").getvalue().decode()
    secrets = [row.data.get("secret") or row.data["seed"] for row in alice.authenticator_set.all()]
    assert "Recovery codes" in text
    assert not any(secret in text for secret in secrets)
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not kinds_of(alice)
