"""Tokens for programs. tests/site/test_roles.py tries them on every route."""

import io
import json
import os
import re
import subprocess
import sys
from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone
from rest_framework.test import APIClient
from websockets.sync.client import connect

from accounts import tokens
from accounts.models import Token, User
from accounts.sockets import sessions
from games.clubs.services import create_club
from tests.support.accounts import give_address, signed_in
from tests.support.players import PASSWORD, client_for
from tests.support.races import Remote, Room, Socket
from tests.support.reference import ROOT
from tests.support.tournaments import Cup


def secret_for(owner, scopes=("read", "organise")):
    return tokens.create_token(owner=owner, name="Bot", scopes=scopes)[1]


def program(secret):
    return APIClient(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def test_a_token_is_shown_once_used_and_revoked(alice, bob, mailoutbox):
    email, hers = give_address(alice), client_for(alice)
    made = hers.post("/api/v1/tokens/", {"name": "Club bot", "scopes": ["read"]})
    assert (made.status_code, mailoutbox[0].to) == (201, [email])
    secret, path = made.json()["token"], f"/api/v1/tokens/{made.json()['id']}/"
    assert hers.get("/api/v1/tokens/").json()["results"][0]["last_used_at"] is None

    answer = program(secret).get("/api/v1/me/")
    assert (answer.json()["username"], "sessionid" in answer.cookies) == ("alice", False)
    listing = hers.get("/api/v1/tokens/")
    assert listing.json()["results"][0]["last_used_at"]
    call_command("dumpdata", "accounts", "knox", "sessions", stdout=(stored := io.StringIO()))
    exported = hers.get("/accounts/data/").getvalue().decode()
    assert json.loads(exported)["tokens"][0]["name"] == "Club bot"
    assert secret not in listing.text + stored.getvalue() + exported + mailoutbox[0].body

    assert client_for(bob).delete(path).status_code == 404
    assert hers.delete(path).status_code == 204
    assert refusal(program(secret).get("/api/v1/me/")) == (403, "bad_token")


def test_reading_takes_its_own_scope(alice):
    answer = program(secret_for(alice, ["organise"])).get("/api/v1/me/")
    assert refusal(answer) == (403, "missing_scope")


@pytest.mark.parametrize("spoil", ["", "{}0", "{} x", "é{}", "\0"])
def test_a_bad_token_is_refused_even_beside_a_good_cookie(alice, spoil):
    client = program(spoil.format(secret_for(alice)))
    client.force_login(alice)
    assert refusal(client.get("/api/v1/me/")) == (403, "bad_token")


@pytest.mark.parametrize(
    "fault",
    [{"name": ""}, {"name": "\0"}, {"name": "n" * 61}, {"scopes": []}, {"scopes": ["play"]}],
)
def test_a_malformed_token_is_not_made(alice, fault):
    answer = client_for(alice).post("/api/v1/tokens/", {"name": "Bot", "scopes": ["read"]} | fault)
    assert refusal(answer) == (400, "malformed")
    assert answer.json()["detail"].startswith(*fault)


def test_a_member_has_a_limited_number(alice):
    for _ in range(tokens.MAX_TOKENS):
        secret_for(alice)
    answer = client_for(alice).post("/api/v1/tokens/", {"name": "Bot", "scopes": ["read"]})
    assert refusal(answer) == (409, "too_many_tokens")


def test_a_token_shares_its_owners_fate(alice):
    bot, row = program(secret_for(alice)), User.objects.filter(pk=alice.pk)
    row.update(is_active=False)
    assert refusal(bot.get("/api/v1/me/")) == (403, "banned")
    row.update(is_active=True)
    assert bot.get("/api/v1/me/").status_code == 200
    signed_in().post("/accounts/delete/", {"password": PASSWORD})
    assert (refusal(bot.get("/api/v1/me/")), Token.objects.count()) == ((403, "bad_token"), 0)


def test_the_page_makes_one_token_and_revokes_it_even_in_a_suspension(alice):
    client, form = signed_in(), {"name": "<b>Bot", "scopes": ["read"]}
    secret = client.post("/accounts/tokens/", form).context["secret"]
    assert program(secret).get("/api/v1/me/").status_code == 200
    reloaded = client.post("/accounts/tokens/", form).text
    assert ("Last used" in reloaded, secret in reloaded, "<b>" in reloaded) == (True, False, False)
    User.objects.update(suspended_until=timezone.now() + timedelta(days=1))
    client.post(f"/accounts/tokens/{Token.objects.get().pk}/revoke/")
    assert "You have no tokens" in client.get("/accounts/tokens/").text


def test_a_socket_listens_never_moves_and_closes_with_its_token(server, alice, bob):
    room, secret = Room(alice, bob, deal=1).run(), secret_for(alice)

    def open_socket():
        url = f"{server.url.replace('http', 'ws')}/ws/races/{room.code}/"
        headers = {"Authorization": f"Bearer {secret}"}
        return Socket(connect(url, additional_headers=headers, proxy=None))

    with open_socket() as socket:
        assert socket.expect_race()["game"] == room.game_of(alice).pk
        socket.send(type="moves", version=0, moves=["1a"])
        assert socket.expect("error")["code"] == "not_for_tokens"
        assert room.game_of(alice).version == 0
        Remote(server, alice).post(f"/accounts/tokens/{Token.objects.get().pk}/revoke/")
        assert socket.close_code() == 4401
    with open_socket() as socket:
        assert (socket.expect("error")["code"], socket.close_code()) == ("bad_token", 4403)


def test_the_check_of_all_sockets_closes_only_a_revoked_tokens(alice, monkeypatch):
    secret_for(alice)
    kept, closed = Token.objects.get().socket_key, []
    monkeypatch.setattr(sessions, "watched", {1: (alice, kept), 2: (alice, "token:0")})
    monkeypatch.setattr(sessions, "disconnect", lambda _, session_key: closed.append(session_key))
    sessions.close_the_sockets_of_ended_sessions()
    assert closed == ["token:0"]


def test_a_token_appoints_an_admin_but_does_not_hand_a_club_over(alice, bob):
    club, bot = create_club(owner=alice, name="Office"), program(secret_for(alice))
    club.memberships.create(player=bob)
    path = f"/api/v1/clubs/{club.slug}/members/bob/"
    assert refusal(bot.patch(path, {"role": "owner"})) == (403, "not_for_tokens")
    assert bot.patch(path, {"role": "admin"}).status_code == 204


def test_the_example_in_the_api_guide_schedules_a_tournament_and_prints_it(server, alice, bob):
    guide = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    example = re.search(r"`organiser.py`.*?```python\n(.*?)```", guide, flags=re.DOTALL)[1]
    bot = subprocess.Popen(
        [sys.executable, "-c", example, server.url],
        env=os.environ | {"TOKEN": secret_for(alice)},
        stdout=subprocess.PIPE,
        text=True,
    )
    try:
        code = re.fullmatch(r"Join at \S+/tournaments/(\w+)/\n", bot.stdout.readline())[1]
        with time_machine.travel(timezone.now(), tick=False) as clock:
            cup = Cup(alice, bob, code=code, clock=clock).start()
            cup.play(bob)
            cup.run_out()
        assert bot.communicate(timeout=60)[0] == "1. bob won 1\n"
    finally:
        bot.kill()
