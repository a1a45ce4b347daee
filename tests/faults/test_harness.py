"""One short run of the fault harness, which starts a PostgreSQL and a Redis of its own to break."""

import subprocess
import sys

import pytest

from tests.support import needs
from tests.support.reference import ROOT


@pytest.mark.server
@pytest.mark.timeout(600)
def test_nothing_is_lost_when_each_part_fails_in_turn(redis_url):
    needs.program("chromium", "chromium-browser", "google-chrome")
    faults = ["kill-web", "restart-redis", "restart-postgres"]
    command = [sys.executable, "-m", "benchmarks.faults", "--rooms", "1", "--faults", *faults]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as run:
        try:
            report, _ = run.communicate()
        finally:
            run.terminate()
    assert run.returncode == 0, report
    assert "Checked 5 races, 34 games" in report
