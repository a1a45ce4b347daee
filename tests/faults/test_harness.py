"""One short run of the fault harness, which starts a PostgreSQL and a Redis of its own to break."""

import subprocess
import sys

import pytest

from benchmarks.faults.machine import can_mount
from benchmarks.rig.programs import CHROMIUM_NAMES
from tests.support import needs
from tests.support.reference import ROOT


@pytest.mark.server
@pytest.mark.timeout(600)
def test_nothing_is_lost_when_each_part_fails_in_turn(monkeypatch, redis_url):
    needs.program(*CHROMIUM_NAMES)
    faults = ["kill-web", "restart-redis", "restart-postgres", "freeze-postgres"]
    if can_mount():
        faults.append("fill-disk")
    command = [sys.executable, "-m", "benchmarks.faults", "--rooms", "1", "--faults", *faults]
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE")
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as run:
        try:
            report, _ = run.communicate()
        finally:
            run.terminate()
    assert run.returncode == 0, report
    # One room for each fault, one whose time runs out, and the page's two racers.
    assert f"Checked {len(faults) + 2} races, {8 * len(faults) + 10} games" in report
