import os
import signal
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from common.days import today
from games.analysis import picking, pool
from games.engine import deal
from games.solver import Verdict, judge
from games.tournaments.daily import draw_daily
from tests.analysis.samples import post
from tests.support.players import client_for, play, start
from tests.support.races import Room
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


def assert_winnable_and_from_the_whole_range(picked):
    assert max(picked) > 2**31
    assert {judge(deal(number)) for number in picked} == {Verdict.WINNABLE}


def test_the_stock_is_winnable_and_fills_up_again():
    stock = picking.Stock()
    pool.run(os.getpid)  # The compiler is done.
    picked = [wait_for(stock.take, "a deal in stock") for _ in range(100)]
    assert len(set(picked)) == 100
    assert_winnable_and_from_the_whole_range(picked)


def test_races_and_the_daily_do_not_wait_for_a_pool_that_is_compiling(alice, bob, monkeypatch):
    monkeypatch.setattr(picking, "stock", picking.Stock())
    monkeypatch.setattr(pool, "submit", lambda *args: Future())
    picked = [Room(alice, bob).run().race.deal, draw_daily(day=today()).deal]
    picked += [picking.pick_winnable_deal() for _ in range(10)]
    assert_winnable_and_from_the_whole_range(picked)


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
