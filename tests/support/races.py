"""Rooms driven through the API, in process or against a real server."""

import json
from datetime import timedelta

import httpx
import pytest
from django.db.models import F
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.races.models import Race
from tests.support.browser import session_cookie
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play


class Room:
    """A race, with the first player as its host and the rest seated and ready."""

    def __init__(self, host, *others, **terms):
        self.host = host
        answer = client_for(host).post("/api/v1/races/", terms)
        assert answer.status_code == 201, answer.json()
        self.code = answer.json()["code"]
        self.seat(*others)

    @classmethod
    def at(cls, code):
        room = cls.__new__(cls)
        room.code = code
        room.host = room.race.host
        return room

    @property
    def race(self):
        return Race.objects.get(code=self.code)

    def post(self, player, action, **body):
        return client_for(player).post(f"/api/v1/races/{self.code}/{action}/", body)

    def do(self, player, action, **body):
        answer = self.post(player, action, **body)
        assert answer.status_code in (200, 201), answer.json()
        return answer.json()

    def get(self, viewer=None, path=""):
        return client_for(viewer).get(f"/api/v1/races/{self.code}/{path}")

    def seen_by(self, viewer=None):
        return self.get(viewer).json()

    def column(self, field, viewer=None):
        return {entrant["username"]: entrant[field] for entrant in self.seen_by(viewer)["entrants"]}

    def seat(self, *players):
        for player in players:
            self.do(player, "join")
            self.do(player, "ready")
        return self

    def run(self, deal=None):
        """Start, and skip the countdown. `deal` stands in for the site's pick."""
        with pytest.MonkeyPatch.context() as patch:
            if deal:
                patch.setattr("games.races.services.starting.pick_winnable_deal", lambda: deal)
            self.do(self.host, "start")
        return self.let_pass(self.race.countdown_s)

    def let_pass(self, seconds):
        """Move the race into the past, which a server in another process sees too."""
        shift = timedelta(seconds=seconds)
        self.race.games.update(
            **{name: F(name) - shift for name in ("started_at", "closes_at", "private_until")}
        )
        Race.objects.filter(code=self.code).update(
            **{name: F(name) - shift for name in ("starts_at", "ends_at", "due_at", "wait_ends_at")}
        )
        self.race.entrants.update(acted_at=F("acted_at") - shift)
        return self

    def game_of(self, player):
        return self.race.games.get(player=player)

    def advance(self, player, moves=None):
        """Play that many more moves of the winning line, or all the rest."""
        game = self.game_of(player)
        return play(game, WINNING_LINES[game.deal][game.version :][:moves])

    def finish(self, *players):
        """They win in this order, a second apart."""
        for player in players:
            self.let_pass(1).advance(player)
        return self


class Remote:
    """One player's HTTP session and sockets on a real server."""

    def __init__(self, server, user=None):
        self.server = server
        cookies = {"sessionid": session_cookie(user)} if user else {}
        self.http = httpx.Client(base_url=server.url, cookies=cookies, timeout=30, trust_env=False)
        self.http.get("/api/v1/me/")

    def post(self, path, **body):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(path, json=body, headers=headers)

    def socket(self, path, origin=None):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies.jar)
        url = self.server.url.replace("http", "ws") + path
        headers = {"Cookie": cookies}
        origin = origin or self.server.url
        return Socket(connect(url, origin=origin, additional_headers=headers, proxy=None))


class Socket:
    def __init__(self, connection):
        self.connection = connection.__enter__()
        self.heard = []

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def expect(self, kind, where=lambda message: True):
        """The next message of that type that meets the condition."""
        while True:
            self.heard.append(message := json.loads(self.connection.recv(timeout=20)))
            if message["type"] == kind and where(message):
                return message

    def expect_race(self, where=lambda race: True):
        return self.expect("race", lambda message: where(message["race"]))["race"]

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.expect("never sent")
        return closed.value.rcvd and closed.value.rcvd.code
