import os
import signal
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from games.analysis import picking, pool
from games.engine import XP_DEALS, deal
from games.solver import Verdict, judge
from tests.analysis.samples import post
from tests.support.players import client_for, play, start
from tests.support.server import wait_for


def test_a_full_queue_answers_429_marks_nothing_and_lets_moves_through(alice):
    client, game = client_for(alice), start(alice)
    with ExitStack() as queue:
        for _ in range(pool.PROCESSES + pool.QUEUE):
            queue.enter_context(pool.place())
        answer = post(client, f"games/{game.id}/hint/")
        assert (answer.status_code, answer.json()["code"]) == (429, "solver_busy")
        assert answer["Retry-After"] == "1"
        assert not play(game, ["6a"]).assisted
    assert post(client, f"games/{game.id}/hint/").status_code == 200


def test_a_killed_process_is_replaced(db):
    killed = pool.run(os.getpid)
    os.kill(killed, signal.SIGKILL)
    assert pool.run(judge, deal(1)) is Verdict.WINNABLE
    assert pool.run(os.getpid) != killed


def test_picked_deals_come_from_the_whole_range_and_are_winnable():
    picked = [picking.pick_winnable_deal(wait_s=120) for _ in range(100)]
    assert sum(number in XP_DEALS for number in picked) < 5
    assert {judge(deal(number)) for number in picked} == {Verdict.WINNABLE}


def test_picking_never_waits_for_the_solver(monkeypatch):
    monkeypatch.setattr(picking, "stock", picking.Stock())
    monkeypatch.setattr(pool, "submit", lambda *args: Future())
    assert picking.pick_winnable_deal() in XP_DEALS


@pytest.mark.skipif(not Path("/proc").exists(), reason="reads the process table from /proc")
def test_a_new_server_answers_its_first_question_and_leaves_no_process_behind(start_server):
    server = start_server()
    answer = httpx.get(f"{server.url}/api/v1/deals/617/facts/", timeout=120)
    assert answer.json()["verdict"] == "winnable"

    def running(parent=None):
        """The ids of live processes, or of those with that parent."""
        found = set()
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, its_parent = stat.read_text().rpartition(") ")[2].split()[:2]
                if state != "Z" and parent in (None, int(its_parent)):
                    found.add(stat.parent.name)
        return found

    children = running(server.process.pid)
    assert children
    server.stop()
    wait_for(lambda: not children & running(), "the solver's processes to end")
