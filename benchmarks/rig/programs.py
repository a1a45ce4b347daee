"""The programs of a site, each a child process that can be measured, killed and started again."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg

ROOT = Path(__file__).parents[2]
LOOPBACK = "127.0.0.1"
START_TIMEOUT_S = 120
# The shell is the same engine without the browser's own windows, which cost CPU even unseen.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    # Despite those, it asks Google about every form that it sees, and for updates.
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE {LOOPBACK}",
]


class Program:
    """Listens on a free port, and takes the same one when it is started again."""

    stop_signal = signal.SIGKILL

    def __init__(self, folder: Path, name: str, **popen_options: Any) -> None:
        self.folder, self.name = folder, name
        self.log = folder / f"{name}.log"
        self._popen_options = {"cwd": folder, **popen_options}
        with socket.create_server((LOOPBACK, 0)) as probe:
            self.port: int = probe.getsockname()[1]

    def command(self) -> list[str]:
        raise NotImplementedError

    def start(self) -> Self:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, **self._popen_options
            )
        deadline = time.monotonic() + START_TIMEOUT_S
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"{self.name} did not start:\n{self.log.read_text()}")
            time.sleep(0.2)
        return self

    def stop(self) -> None:
        """Without warning, as in a crash."""
        if self.process.poll() is None:
            family = self._family()
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            for orphan in family[1:]:
                with suppress(psutil.NoSuchProcess):
                    orphan.kill()

    def answers(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.port)) == 0

    def cpu_s(self) -> float:
        """User and system time so far, with that of its children, running or ended."""
        total = 0.0
        for process in self._family():
            with suppress(psutil.NoSuchProcess, OSError):
                times = process.cpu_times()
                total += _own_cpu_s(process.pid) + times.children_user + times.children_system
        return total

    def memory_kib(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1024

    def _family(self) -> list[psutil.Process]:
        process = psutil.Process(self.process.pid)
        return [process, *process.children(recursive=True)]

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *failure: object) -> None:
        self.stop()


class Postgres(Program):
    """With the settings that `initdb` gives it, so every commit waits for the disk."""

    stop_signal = signal.SIGQUIT  # No checkpoint: the next start recovers from the log.

    def __init__(self, folder: Path) -> None:
        # PostgreSQL refuses to run as root.
        owner = {"user": "postgres"} if os.geteuid() == 0 else {}
        super().__init__(folder, "postgres", **owner)
        self.url = f"postgres://freecell@{LOOPBACK}:{self.port}/postgres"
        self._data = folder / "postgres"
        self._data.mkdir(mode=0o700)
        if owner:
            folder.chmod(0o711)
            shutil.chown(self._data, **owner)
        options = ["--auth=trust", "--username=freecell", "--encoding=UTF8", "--no-sync"]
        initdb = [_postgres_program("initdb"), *options, self._data]
        subprocess.run(initdb, check=True, capture_output=True, **self._popen_options)

    def command(self) -> list[str]:
        place = ["-D", str(self._data), "-h", LOOPBACK, "-p", str(self.port), "-k", ""]
        return [_postgres_program("postgres"), *place]

    def answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False


class Redis(Program):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "redis")
        self.url = f"redis://{LOOPBACK}:{self.port}/0"

    def command(self) -> list[str]:
        return ["redis-server", "--bind", LOOPBACK, "--port", str(self.port), "--save", ""]


class Web(Program):
    """One `freecell serve`."""

    def __init__(self, folder: Path, name: str, environment: dict[str, str]) -> None:
        super().__init__(folder, name, cwd=ROOT, env=environment)
        self.url = f"http://{LOOPBACK}:{self.port}"

    def command(self) -> list[str]:
        return [sys.executable, "manage.py", "serve", "--port", str(self.port)]


class Yardstick(Web):
    """An empty view behind `startproject`'s middleware, under plain daphne."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "yardstick", dict(os.environ))

    def command(self) -> list[str]:
        daphne = [sys.executable, "-m", "daphne", "-v", "0", "-b", LOOPBACK, "-p", str(self.port)]
        return [*daphne, "benchmarks.rig.yardstick:application"]


def _own_cpu_s(pid: int) -> float:
    """By the clock that Linux's `clock_getcpuclockid` names, since /proc counts in 10 ms."""
    return time.clock_gettime(~pid << 3 | 2)


def _postgres_program(name: str) -> str:
    """Debian keeps these off the path."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="")
    if not found:
        raise RuntimeError(f"PostgreSQL's {name} is not installed.")
    return str(found)
