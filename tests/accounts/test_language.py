"""Whose language a page, a socket and a mail are in. The words are Django's and allauth's."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from allauth.account.models import EmailAddress
from django.db import OperationalError
from django.test import Client
from django.utils import translation
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.notifications import tell
from accounts.services import delete_account
from accounts.sockets.site import SiteSocket
from common.background import spawn
from common.database import in_thread
from common.errors import MalformedError
from tests.support.players import PASSWORD, client_for

REQUIRED = "This field is required."


def said_in(code, english):
    with translation.override(code):
        text = translation.gettext(english)
    assert (text == english) == (code == "en")
    return text


def browser(user=None, accepts="", cookie=None):
    client = Client(headers={"Accept-Language": accepts})
    if user:
        client.force_login(user)
    if cookie:
        client.cookies["django_language"] = cookie
    return client


def prefers(user, code):
    user.preferences = {"language": code} if code else {}
    user.save()
    return user


def choice_of(name):
    return User.objects.get(username=name).preferences.get("language")


def read_in(client, path="/fair-play/"):
    return client.get(path)["Content-Language"]


@pytest.mark.parametrize(
    ("account", "cookie", "accepts", "expected"),
    [
        ("ja", "es", "de", "ja"),
        (None, "es", "de", "es"),
        (None, None, "fr, de-AT;q=0.8, en;q=0.5", "de"),
        (None, None, "fr", "en"),
        ("fr", "../x", ";;q=,", "en"),
    ],
)
def test_a_choice_comes_before_the_browser_and_english_last(
    alice, account, cookie, accepts, expected
):
    page = browser(prefers(alice, account), accepts, cookie).post("/accounts/delete/")
    assert said_in(expected, REQUIRED) in page.text
    assert f'<html lang="{expected}"' in page.text
    assert "Accept-Language" in page["Vary"]
    assert translation.get_language() == "en"


def test_the_admin_is_in_english_whatever_was_active(db):
    with translation.override("de"):
        assert (
            said_in("en", REQUIRED) in browser(accepts="de").post("/admin/login/", {"a": "b"}).text
        )


def test_an_outage_is_told_in_the_browsers_language(alice, monkeypatch):
    def fail(request):
        raise OperationalError("database is locked")

    client = browser(alice, "de")
    client.raise_request_exception = False
    monkeypatch.setattr("django.contrib.auth.get_user", fail)
    page = client.get("/fair-play/")
    assert (page.status_code, '<html lang="de"' in page.text) == (503, True)


def test_the_picker_reaches_a_members_second_device(alice):
    phone, desk = browser(alice, "es"), browser(alice, "es")
    assert phone.post("/language/", {"language": "de", "next": "/friends/"}).url == "/friends/"
    assert (read_in(phone), read_in(desk)) == ("de", "de")


@pytest.mark.parametrize("then", ["https://elsewhere.example/", "http://[", "javascript:0"])
def test_the_picker_serves_a_visitor_and_stays_on_the_site(db, then):
    client = browser(accepts="de")
    assert client.post("/language/", {"language": "ja", "next": then}).url == "/"
    assert (read_in(client), User.objects.count()) == ("ja", 0)


def test_the_picker_refuses_bad_input_and_keeps_the_earlier_choice(alice):
    client = browser(prefers(alice, "de"), cookie="de")
    for form in ({}, {"language": "fr"}, {"language": "../\0"}):
        assert client.post("/language/", form).status_code == 400
    assert client.get("/language/?language=es").status_code == 405
    foreign = {"Sec-Fetch-Site": "cross-site"}
    assert client.post("/language/", {"language": "es"}, headers=foreign).status_code == 403
    assert (choice_of("alice"), client.cookies["django_language"].value) == ("de", "de")


def test_a_guests_preference_takes_effect_and_follows_them_in(alice):
    client = client_for()
    client.post("/api/v1/games/", {})
    client.patch("/api/v1/me/preferences/", {"language": "es", "felt": "wine"})
    assert read_in(client) == "es"
    client.post("/accounts/login/", {"login": "alice", "password": PASSWORD}, format="multipart")
    alice.refresh_from_db()
    assert alice.preferences == {"language": "es", "felt": "wine"}


@pytest.mark.parametrize(
    ("account", "cookie", "expected"),
    [(None, "es", "es"), ("ja", "es", "ja"), (None, None, None), (None, "fr", None)],
)
def test_signing_in_gives_a_choice_only_to_an_account_that_has_none(
    alice, account, cookie, expected
):
    prefers(alice, account)
    form = {"login": "alice", "password": PASSWORD}
    assert browser(accepts="de", cookie=cookie).post("/accounts/login/", form).status_code == 302
    assert choice_of("alice") == expected


def confirmed(user):
    email = f"{user.username}@example.org"
    return EmailAddress.objects.create(user=user, email=email, verified=True, primary=True).email


def test_signing_up_keeps_the_choice_and_mails_in_it(db, mailoutbox):
    form = {
        "username": "dora",
        "email": "d@example.org",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }
    browser(accepts="de", cookie="es").post("/accounts/signup/", form)
    assert choice_of("dora") == "es"
    assert mailoutbox[0].subject.endswith(said_in("es", "Please Confirm Your Email Address"))


@pytest.mark.parametrize(
    ("chosen", "by_bob", "expected"), [("ja", False, "ja"), (None, False, "de"), (None, True, "en")]
)
def test_mail_is_in_its_recipients_language(alice, bob, mailoutbox, chosen, by_bob, expected):
    client = browser(bob if by_bob else None, "de")
    client.post("/accounts/password/reset/", {"email": confirmed(prefers(alice, chosen))})
    assert mailoutbox[0].subject.endswith(said_in(expected, "Password Reset Email"))


def test_so_is_mail_that_names_only_an_address(alice, mailoutbox):
    browser(accepts="de").post("/accounts/login/code/", {"email": confirmed(prefers(alice, "ja"))})
    assert mailoutbox[0].subject.endswith(said_in("ja", "Sign-In Code"))


def test_mail_about_a_change_has_its_date_as_they_write_it_and_stays_text(alice, mailoutbox):
    confirmed(prefers(alice, "ja"))
    browser(alice, "de").post("/accounts/tokens/", {"name": "R&D's", "scopes": ["read"]})
    assert "R&D's" in mailoutbox[0].body
    assert f"{alice.date_joined.year}年" in mailoutbox[0].body


def test_a_deleted_players_name_is_translated_for_pages_only(alice, monkeypatch):
    assert "deleted" not in alice.as_json()
    delete_account(user=alice)
    alice.refresh_from_db()
    monkeypatch.setattr("accounts.models.users._", str.upper)
    assert alice.name == "DELETED PLAYER"
    assert alice.as_json().items() >= {("name", "Deleted player"), ("deleted", True)}


class RefusingSocket(SiteSocket):
    """With no database, and with words that Django translates."""

    def _identify(self):
        return None

    def admit(self):
        self._missed = []

    async def handle(self, message):
        async def language_of_shared_work():
            await self.send_json({"shared": translation.get_language()})

        def refuse():
            raise MalformedError("malformed", gettext_lazy(REQUIRED))

        await spawn(language_of_shared_work())
        await in_thread(refuse)


def test_sockets_at_once_each_keep_to_their_own_language(alice, monkeypatch):
    published = {}
    monkeypatch.setattr(
        "accounts.notifications.publish", lambda *_, message: published.update(message)
    )
    monkeypatch.setattr("common.database.close_old_connections", lambda: None)
    tell(alice, gettext_lazy(REQUIRED), url="/notices/")

    async def visit(code, everyone):
        socket, heard = RefusingSocket(), []
        events = iter([{}, {"type": "websocket.receive", "text": "{}"}, {"type": "closed"}])

        async def receive():
            await everyone.wait()
            return next(events)

        async def send(event):
            heard.append(json.loads(event.get("text", "{}")))
            if heard[-1].get("type") == "hello":
                with translation.override("es"):  # A broadcast comes in another's task.
                    socket.forward(published)

        scope = {"cookies": {}, "headers": [(b"accept-language", code.encode())]}
        await socket(scope, receive, send)
        return {key: value for message in heard for key, value in message.items()}

    async def visits():
        everyone = asyncio.Barrier(2)
        heard = await asyncio.gather(visit("de", everyone), visit("ja", everyone))
        return heard, await in_thread(translation.get_language)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have this one's loop.
        heard, afterwards = thread.submit(asyncio.run, visits()).result(timeout=20)
    for code, fields in zip(("de", "ja"), heard, strict=True):
        assert fields["detail"] == fields["text"] == said_in(code, REQUIRED)
        assert (fields["shared"], "texts" in fields) == ("en", False)
    assert afterwards == "en"
