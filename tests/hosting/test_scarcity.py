"""A machine that is short of something: open files, room on the disk, or leave to write."""

import os
import shutil
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from benchmarks.faults.machine import can_mount, filled, small_disk
from tests.hosting.sites import Visitor, tables_in
from tests.support import needs
from tests.support.players import PASSWORD
from tests.support.reference import ROOT

FREECELL = (sys.executable, ROOT / "manage.py")


@pytest.fixture(scope="module")
def site(new_site):
    needs.one_run_only()
    site = new_site()
    site.run("migrate")
    return site


def test_more_connections_are_served_than_the_soft_limit_on_files(new_site):
    needs.one_run_only()
    limited = ("sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh")
    server = new_site().start(*limited, *FREECELL, "serve", "--port=0")
    address = ("127.0.0.1", urlsplit(server.url).port)
    with ExitStack() as kept_open:
        for _ in range(300):
            line = kept_open.enter_context(socket.create_connection(address, timeout=20))
            line.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert line.recv(12) == b"HTTP/1.1 200"


def test_a_full_disk_is_a_503_until_there_is_room_again(new_site):
    needs.one_run_only()
    if not can_mount():
        pytest.skip("needs leave to mount a tmpfs")
    site = new_site()
    site.data.mkdir()
    with small_disk(site.data):
        server = site.serve()
        guest, visitor = Visitor(server.url), Visitor(server.url)
        moves = f"/api/v1/games/{guest.post('games/', deal=1)['id']}/moves/"
        batch = {"version": 0, "moves": ["1a"]}
        form = {"username": "alice", "password1": PASSWORD, "password2": PASSWORD}
        # Or the writes below could go into room that the log already has.
        with closing(sqlite3.connect(site.data / "freecell.sqlite3", timeout=20)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            with filled(site.data):
                ready = guest.get("/readyz")
                assert (ready.status_code, ready.json()["disk"]) == (503, "full")
                for refused in (
                    guest.send(moves, json=batch),
                    visitor.send("/api/v1/games/", json={"deal": 2}),
                ):
                    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
                assert visitor.send("/accounts/signup/", data=form).status_code == 503
                assert guest.get("/leaderboards/").status_code == 200
        assert guest.get("/readyz").json()["status"] == "ok"
        assert guest.send(moves, json=batch).json()["version"] == 1
        assert visitor.sign_up("alice")
        assert "database or disk is full" in server.log()
        assert "Traceback" not in server.log()


def run_without_leave_to_write(site, *arguments):
    """Root may write anywhere, unless it gives that right up."""
    for path in (*site.data.iterdir(), site.data):
        path.chmod(0o500)
    humble = [needs.program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    process = site.start(*humble, *FREECELL, *arguments)
    process.popen.wait(120)
    return process


@pytest.mark.parametrize("beside", [(), ("-wal",), ("-wal", "-shm")], ids="".join)
def test_a_read_only_folder_is_backed_up_with_all_that_its_log_holds(site, new_site, beside):
    """As left by a clean stop, by a copy without the log's index, and by a crash."""
    copy, name = new_site(), "freecell.sqlite3"
    copy.data.mkdir()
    shutil.copy(site.data / "secret-key", copy.data)
    with closing(sqlite3.connect(site.data / name, isolation_level=None)) as database:
        key = f"written last{''.join(beside)}"
        database.execute("INSERT INTO django_session VALUES (?, '', '2999-01-01')", [key])
        if not beside:
            database.execute("PRAGMA wal_checkpoint")
        for suffix in ("", *beside):
            shutil.copy(site.data / f"{name}{suffix}", copy.data)
    files = sorted(copy.data.iterdir())
    backup = run_without_leave_to_write(copy, "backup", path := copy.folder / "site.jsonl.gz")
    assert backup.popen.returncode == 0, backup.log()
    assert key in [row[0] for row in tables_in(path.read_bytes())["django_session"]]
    assert sorted(copy.data.iterdir()) == files


@pytest.mark.parametrize("command", [("serve", "--port=0"), ("restore", "-")], ids=" ".join)
def test_what_must_write_refuses_a_read_only_folder_with_advice(site, new_site, command):
    copy = new_site()
    shutil.copytree(site.data, copy.data)
    refused = run_without_leave_to_write(copy, *command)
    assert refused.popen.returncode == 1
    assert "a folder that this user can write" in refused.log()
    assert "Traceback" not in refused.log()
