import re
import subprocess
import sys

from tests.support.reference import ROOT


def test_the_client_in_the_api_guide_wins_its_race(server):
    guide = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    client = re.search(r"`racer.py`.*?```python\n(.*?)```", guide, flags=re.DOTALL)[1]
    command = [sys.executable, "-c", client, server.url]
    ran = subprocess.run(command, capture_output=True, text=True, check=False, timeout=180)
    assert re.fullmatch(r"1 Guest-\w+ \d+\n2 Casual bot \d+\n", ran.stdout), ran.stderr
