"""`freecell serve` with no settings at all."""

import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from tests.hosting.sites import Visitor
from tests.support import needs
from tests.support.server import wait_for


@pytest.fixture(scope="module")
def site(new_site):
    needs.one_run_only()
    return new_site()


def test_of_two_started_together_one_serves_and_a_restart_after_kill_9_is_not_refused(site):
    pair = [site.serve(), site.serve()]
    refused = wait_for(lambda: next((one for one in pair if one.has_ended), None), timeout=120)
    assert refused.popen.returncode == 1
    assert "the same REDIS_URL" in refused.log()
    assert "Traceback" not in refused.log()

    (serving,) = (one for one in pair if one is not refused)
    guest = Visitor(serving.url)
    game = guest.post("games/", deal=1)
    guest.post(f"games/{game['id']}/moves/", version=0, moves=["1a"])
    assert guest.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    collected_at = (site.data / "static" / "staticfiles.json").stat().st_mtime_ns

    serving.kill()
    again = site.serve()
    guest.http.base_url = again.url
    assert guest.get(f"/api/v1/games/{game['id']}/").json()["version"] == 1
    assert (site.data / "static" / "staticfiles.json").stat().st_mtime_ns == collected_at
    again.popen.send_signal(signal.SIGINT)
    assert again.popen.wait(60) == 0
    assert "Traceback" not in again.log()


def test_friends_reach_it_by_any_name_and_a_stop_lets_their_last_move_finish(site):
    server = site.serve("--host", "0.0.0.0")
    friend = Visitor(server.url, Host="kitchen.local:8000", Origin="http://kitchen.local:8000")
    game, race = friend.post("games/", deal=1), friend.post("races/")
    assert friend.get("/play/1/").status_code == 200

    socket = Visitor(server.url).socket(f"/ws/races/{race['code']}/")
    socket.expect_race()
    with (
        closing(sqlite3.connect(site.data / "freecell.sqlite3")) as busy,
        ThreadPoolExecutor() as pool,
    ):
        busy.execute("BEGIN IMMEDIATE")
        move = pool.submit(friend.post, f"games/{game['id']}/moves/", version=0, moves=["1a"])
        time.sleep(1)  # It reaches the server, and waits for the lock.
        server.popen.terminate()
        assert socket.close_code() == 1012
        assert not move.done()
        busy.rollback()
        assert move.result()["version"] == 1
    assert server.popen.wait(60) == 0
    assert server.log().endswith("Stop with Ctrl-C.\n")


@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({"FREECELL_FAIR_PLAY": "maybe"}, "Set it to on or off"),
        ({"DATABASE_URL": "postgres://me:hunter2@{closed}/site"}, "Check DATABASE_URL"),
        ({"REDIS_URL": "redis://:hunter2@{closed}/0"}, "Check REDIS_URL"),
    ],
)
def test_a_wrong_setting_stops_it_with_advice(new_site, closed_port, variables, advice):
    needs.one_run_only()
    closed = f"127.0.0.1:{closed_port}"
    site = new_site(**{name: value.format(closed=closed) for name, value in variables.items()})
    said = site.run("serve", "--port=0", status=1).stderr.decode()
    assert advice in said
    assert "Traceback" not in said
    assert "hunter2" not in said


def test_a_site_that_sends_mail_is_not_served_under_any_name(settings):
    settings.EMAIL_BACKEND = "freecell_site.backends.smtp.EmailBackend"
    with pytest.raises(CommandError, match="Set FREECELL_URL"):
        call_command("serve", host="0.0.0.0")
