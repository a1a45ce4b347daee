"""Web processes and their database, in a folder that is thrown away afterwards."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.rig.programs import ROOT, Postgres, Redis, Web

IDLE_SHARE = 0.05
DATABASES = ("sqlite", "postgresql")
"""SQLite goes with one process and no Redis."""


@dataclass
class Site:
    folder: Path
    environment: dict[str, str]
    postgres: Postgres | None
    redis: Redis | None
    webs: list[Web]

    def ask(self, module: str, *arguments: object) -> Any:
        """Run a module on this site's database, and read the JSON that it prints."""
        command = [sys.executable, "-m", module, *map(str, arguments)]
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=self.environment))

    def wait_until_idle(self) -> None:
        """A new process starts its solver, which may first have to be compiled."""
        before = 0.0
        while (now := sum(web.cpu_s() for web in self.webs)) - before > IDLE_SHARE:
            before = now
            time.sleep(1)

    def tracebacks(self) -> list[str]:
        """The end of each log that holds one, from the first."""
        parts = (web.log.read_text().partition("Traceback") for web in self.webs)
        return [before[-200:] + word + after[:3000] for before, word, after in parts if word]


@contextmanager
def running_site(
    *,
    database: str = "postgresql",
    processes: int = 2,
    rate_limits: bool = True,
    fair_play: bool = True,
) -> Iterator[Site]:
    """RIG_SETTINGS can name another settings module, to compare it with the site's own."""
    # So that a run which is told to stop takes its programs with it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="freecell-rig-")))
        own = ("FREECELL_", "DATABASE_URL", "REDIS_URL")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(own)}
        environment = inherited | {
            "DJANGO_SETTINGS_MODULE": os.environ.get("RIG_SETTINGS", "freecell_site.settings"),
            "FREECELL_DATA_DIR": str(folder / "data"),
            "FREECELL_RATE_LIMITS": "on" if rate_limits else "off",
            "FREECELL_FAIR_PLAY": "on" if fair_play else "off",
        }
        postgres = redis = None
        if database == "postgresql":
            postgres = stack.enter_context(Postgres(folder))
            redis = stack.enter_context(Redis(folder))
            environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        webs = [stack.enter_context(Web(folder, f"web{n}", environment)) for n in range(processes)]
        site = Site(folder, environment, postgres, redis, webs)
        site.wait_until_idle()
        yield site
