import os
import signal
import time
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from common.days import today
from common.errors import TooFastError
from games.analysis import picking, pool, turns
from games.analysis.turns import HINTS, OTHER_WORK, SITE, Asker, Turns
from games.engine import deal
from games.solver import Verdict, judge
from games.tournaments.daily import draw_daily
from tests.analysis.samples import post
from tests.support.browser import session_cookie
from tests.support.players import client_for, play, start
from tests.support.races import Room
from tests.support.server import wait_for

LONG_LINE = "1a " + "ab ba " * 499
LONG_WORK = [
    lambda client: post(client, "analysis/review/", deal=1, solution="1a ab ba"),
    lambda client: post(client, "analysis/", deal=1, cells=3),
    lambda client: post(client, "analysis/", deal=1),
    lambda client: client.get("/api/v1/deals/1/facts/"),
    lambda client: post(client, "games/winnable/"),
]


@contextmanager
def holding(lane, askers):
    with ExitStack() as places:
        for asker in askers:
            places.enter_context(pool.place(asker, lane))
        yield


def test_a_full_queue_answers_429_marks_nothing_and_lets_moves_through(alice):
    client, game = client_for(alice), start(alice)
    with holding(HINTS, (Asker(f"address {n}") for n in range(HINTS.in_all))):
        answer = post(client, f"games/{game.id}/hint/")
        assert (answer.status_code, answer.json()["code"]) == (429, "solver_busy")
        assert answer["Retry-After"] == "1"
        assert not play(game, ["6a"]).assisted
    assert post(client, f"games/{game.id}/hint/").status_code == 200


def test_a_visitor_has_one_share_for_all_long_work_in_all_their_sessions(alice):
    with holding(OTHER_WORK, [Asker("127.0.0.1")] * OTHER_WORK.an_asker):
        assert [ask(client_for()).status_code for ask in LONG_WORK] == [429] * len(LONG_WORK)
        assert [ask(client_for(alice)).status_code for ask in LONG_WORK] == [200] * 4 + [201]


def test_the_guests_of_one_address_leave_room_for_hints_and_for_other_addresses(alice):
    client, game = client_for(alice), start(alice)
    with holding(OTHER_WORK, (Asker("127.0.0.1", -n) for n in range(OTHER_WORK.an_address))):
        assert client.get("/api/v1/deals/1/facts/").status_code == 429
        assert post(client, f"games/{game.id}/hint/").status_code == 200
        assert post(client, f"games/{game.id}/verdict/").status_code == 200
        assert client.get("/api/v1/deals/1/facts/", REMOTE_ADDR="192.0.2.1").status_code == 200


def order_served(*requests):
    """Of (lane, asker) pairs that queue up in this order behind a running search."""
    queue, order = Turns(at_once=1), []

    def search(index):
        with queue.turn(tickets[index]):
            order.append(index)

    with ExitStack() as held, ThreadPoolExecutor(len(requests)) as threads:
        tickets = [held.enter_context(queue.ticket(*request)) for request in requests]
        with queue.ticket(OTHER_WORK, SITE) as running, queue.turn(running):
            for index in range(len(requests)):
                threads.submit(search, index)
                wait_for(lambda index=index: queue.waiting > index)
    return order


def test_hints_go_first_and_then_addresses_and_their_players_take_turns():
    greedy, neighbour, far = Asker("here", 1), Asker("here", 2), Asker("there", 3)
    others = [(OTHER_WORK, asker) for asker in (greedy, greedy, greedy, neighbour, far)]
    assert order_served(*others, (HINTS, far)) == [5, 0, 4, 3, 1, 2]


def test_hints_cannot_shut_other_work_out():
    hints = [(HINTS, Asker("here", n)) for n in range(12)]
    assert order_served((OTHER_WORK, Asker("there")), *hints).index(0) == turns.HINTS_IN_A_ROW


def test_nobody_waits_for_a_turn_for_ever(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_S", 0.01)
    queue = Turns(at_once=1)
    with queue.ticket(HINTS, SITE) as ticket:
        with queue.turn(ticket), pytest.raises(TooFastError), queue.turn(ticket):
            pass
        with queue.turn(ticket):
            assert queue.waiting == 0


def test_every_hint_is_answered_while_a_visitor_sends_ten_long_reviews(start_server, alice):
    server = start_server(FREECELL_SOLVER_PROCESSES="1")
    token = "t" * 32

    def send(route, session="", **body):
        headers = {"Cookie": f"csrftoken={token}; sessionid={session}", "X-CSRFToken": token}
        return httpx.post(f"{server.url}/api/v1/{route}", json=body, headers=headers, timeout=120)

    session = session_cookie(alice)
    assert send("analysis/", deal=1, cells=3).status_code == 200  # The compiler is done.
    with ThreadPoolExecutor(10) as threads:
        reviews = [
            threads.submit(send, "analysis/review/", deal=1, solution=LONG_LINE) for _ in range(10)
        ]
        assert next(as_completed(reviews)).result().json()["code"] == "solver_busy"
        hints = [send(f"games/{start(alice, n).id}/hint/", session) for n in range(2, 12)]
        were_running = sum(not review.done() for review in reviews)
        server.stop()
    assert [hint.status_code for hint in hints] == [200] * 10
    assert were_running == OTHER_WORK.an_asker


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="freezes a process")
def test_a_frozen_process_is_a_503_that_marks_nothing_and_is_replaced(alice):
    client, game = client_for(alice), start(alice)
    frozen = pool.run(os.getpid)
    os.kill(frozen, signal.SIGSTOP)
    answer = post(client, f"games/{game.id}/hint/")
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert answer.json()["detail"].startswith("The solver does not answer.")
    assert not play(game, ["6a"]).assisted
    assert post(client, f"games/{game.id}/hint/").status_code == 200
    wait_for(lambda: not psutil.pid_exists(frozen), "the frozen process to end")


def test_a_slow_search_is_not_taken_for_a_frozen_one():
    before = pool.run(os.getpid)
    pool.run(time.sleep, pool.SILENCE_S + 1)
    assert pool.run(os.getpid) == before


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
