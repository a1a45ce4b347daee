import asyncio
import copy
import json
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import psutil
import pytest
from django.db import connection
from django.http import JsonResponse

from accounts.services import export_data
from common import downloads
from freecell_site.handler import SiteHandler
from games.analysis.help import record_help
from games.analysis.matching import Cards
from games.records.models import Game
from tests.support.browser import session_cookie
from tests.support.players import client_for, win
from tests.support.races import Room
from tests.support.server import wait_for

MIB = 2**20


def copies_of(game, count):
    """Three start at each instant, so that batches end in the middle of a tie."""
    games = [copy.copy(game) for _ in range(count)]
    for index, each in enumerate(games):
        each.id = f"copy{index:06}"
        each.started_at -= timedelta(seconds=1 + (count - index - 1) // 3)
    return Game.objects.bulk_create(games)


def test_batches_give_the_same_bytes_as_one_answer_and_every_row_once(alice, bob, monkeypatch):
    monkeypatch.setattr(downloads, "ROWS_A_BATCH", 2)
    monkeypatch.setattr(downloads, "PIECE_BYTES", 100)
    game = win(alice, 617)
    ids = [each.id for each in (*copies_of(game, 9), game)]
    room = Room(alice, bob)
    for number in (1, 2, 3):
        room.do(alice, "chat", text=f"žádný {number}")
        record_help(player=alice, cards=Cards(number))
    client = client_for(alice)

    text = client.get("/accounts/data/").getvalue()
    whole = {
        name: list(section) if isinstance(section, Iterator) else section
        for name, section in export_data(user=alice).items()
    }
    assert text == JsonResponse(whole).content
    assert [saved["game"]["id"] for saved in whole["games"]] == ids
    assert [row["deal"] for row in whole["assistance"]] == [1, 2, 3]
    assert (len(whole["chat"]), whole["notices"]) == (3, [])
    lines = client.get("/players/alice/games.csv").getvalue().decode().splitlines()
    assert [line.split(",")[0] for line in lines] == ["game", *reversed(ids)]


@pytest.fixture
def paused_download(start_server, alice):
    """A server, and a download of 25 MB from it whose reader has not begun."""
    game = Game.objects.get(pk=win(alice).pk)
    game.log *= 4
    copies_of(game, 2400)
    server = start_server()
    small_window = httpx.HTTPTransport(socket_options=[(socket.SOL_SOCKET, socket.SO_RCVBUF, MIB)])
    cookies = {"sessionid": session_cookie(alice)}
    with httpx.Client(base_url=server.url, transport=small_window, cookies=cookies) as client:
        client.get("/accounts/", timeout=60)
        with client.stream("GET", "/accounts/data/", timeout=60) as answer:
            process = psutil.Process(server.process.pid)
            wait_for(lambda: process.cpu_percent(interval=0.5) < 3, "the server to wait", 120)
            yield server, answer


def test_a_download_is_made_only_as_it_is_read_and_holds_nothing(paused_download, alice):
    server, answer = paused_download
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT count(*) FROM pg_stat_activity"
                " WHERE datname = current_database() AND state = 'idle in transaction'"
            )
            assert cursor.fetchone() == (0,)
    late = win(alice, 617)
    games = json.loads(answer.read())["games"]
    assert (len(games), games[-1]["game"]["id"]) == (2402, late.id)
    assert "Traceback" not in server.log()


def test_a_slow_reader_keeps_no_other_request_waiting(transactional_db, monkeypatch):
    monkeypatch.setattr(SiteHandler, "_turns", asyncio.Semaphore(1))
    scope = {"type": "http", "method": "GET", "path": "/healthz", "server": ("localhost", 80)}

    async def two_requests():
        both_answering, statuses = asyncio.Barrier(2), []

        async def send(message):
            if message["type"] == "http.response.start":
                await asyncio.wait_for(both_answering.wait(), 20)
                statuses.append(message["status"])

        async def request():
            incoming = asyncio.Queue()
            incoming.put_nowait({"type": "http.request"})
            await SiteHandler()(scope, incoming.get, send)

        await asyncio.gather(request(), request())
        return statuses

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop in this one.
        assert thread.submit(asyncio.run, two_requests()).result() == [200, 200]


def test_a_download_that_fails_halfway_does_not_pass_for_whole(start_server, alice):
    *_, last = copies_of(Game.objects.get(pk=win(alice).pk), 50)
    Game.objects.filter(pk=last.pk).update(start="damaged")
    server, cookie = start_server(), f"sessionid={session_cookie(alice)}"
    with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
        httpx.get(f"{server.url}/accounts/data/", headers={"Cookie": cookie}, timeout=60)
    assert httpx.get(f"{server.url}/healthz").status_code == 200
