"""What a player reads outside the pages, in the pseudo-language."""

# ruff: noqa: RUF001

import re

import pytest
from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone, translation

from games.clubs.services import create_club
from tests.languages import pseudo
from tests.site.routes import every_route
from tests.support.accounts import NEW_PASSWORD, give_address
from tests.support.players import PASSWORD, client_for, make_user, start
from tests.support.races import Room
from tests.support.tournaments import share_a_code

pytestmark = pytest.mark.usefixtures("db", "pseudo_language")
IN_PSEUDO = {"Accept-Language": pseudo.CODE}


def test_the_pseudo_language_is_a_third_longer_and_keeps_what_is_not_words():
    kept = '%(n)s <a href="%(url)s"></a> &amp; 5%% {limit}'
    assert pseudo.translated(f"Deal {kept}") == f"Деалїо {kept}"
    english = " ".join(each.id for each in pseudo.source_messages() if not each.pluralizable)
    assert 1.3 < len(pseudo.translated(english)) / len(english) < 1.4


def test_mail_has_no_latin_words(mailoutbox):
    email, client = (
        give_address(make_user("Алиса")),
        Client(headers=IN_PSEUDO | {"User-Agent": "1.0"}),
    )
    passwords = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    for path, form in [
        ("password/reset", {"email": email}),
        ("login", {"login": "Алиса", "password": PASSWORD}),
        ("reauthenticate/code", {}),
        ("reauthenticate", {"password": PASSWORD}),
        ("tokens", {"name": "Мой бот", "scopes": ["read"]}),
        ("email", {"email": "new@example.org", "action_add": ""}),
        ("password/change", {"oldpassword": PASSWORD, **passwords}),
        ("logout", {}),
        ("login/code", {"email": email}),
        ("logout", {}),
        ("signup", {"username": "Борис", "email": "boris@example.org", **passwords}),
    ]:
        assert client.post(f"/accounts/{path}/", form).status_code in (200, 302), path
    assert len({mail.subject for mail in mailoutbox}) >= 6
    for mail in mailoutbox:
        text = re.sub(r"^[A-Z0-9-]{6,}$|testserver", "", f"{mail.subject}\n{mail.body}", flags=re.M)
        assert pseudo.latin_words(text) == [], text


def test_nor_has_any_other_mail_that_the_site_words():
    folder = settings.PROJECT_DIR / "frontend/templates"
    mails = [file for file in folder.glob("*/email/*.txt") if file.name != "test_message.txt"]
    assert mails
    with translation.override(pseudo.CODE):
        for file in mails:
            text = render_to_string(str(file.relative_to(folder)), {"timestamp": timezone.now()})
            assert pseudo.latin_words(text) == [], file.name


def test_refusals_have_no_latin_words():
    host, stranger = make_user("Алиса"), make_user("Борис")
    room = Room(host)
    share_a_code(room.code, host, make_user("Вера"))
    real = {"code": room.code, "name": "Алиса", "game_id": start(host).pk, "board": "wins"}
    real["slug"] = create_club(owner=host, name="Клуб").slug
    # Not those that have nothing to refuse here, or that wait for the solver.
    routes = [
        route
        for route in every_route()
        if route.pattern.startswith("/api/")
        and (route.parameters or route.method != "GET")
        and not re.search(
            "/(hint|verdict|winnable|facts|daily|puzzles/(next|rush))/$", route.pattern
        )
    ]
    details = {}
    for player, values in [(None, real), (stranger, real), (host, real), (host, {})]:
        client = client_for(player)
        for route in routes:
            with transaction.atomic():
                send = getattr(client, route.method.lower())
                answer = send(route.path(values), {}, headers=IN_PSEUDO)
                transaction.set_rollback(True)
            if not player:
                client.cookies.clear()  # It may have become a guest.
            if answer.status_code >= 400:
                details[answer.json()["detail"]] = str(route)
    assert len(details) > 40
    del details[next(text for text in details if "best-streak" in text)]  # It lists addresses.
    # A field is named by its key in the JSON.
    latin = {
        detail: route
        for detail, route in details.items()
        if pseudo.latin_words(re.sub(r"\b[a-z_]+: ", "", detail))
    }
    assert latin == {}
