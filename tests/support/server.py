"""A real `freecell serve` process on the test database."""

import os
import re
import subprocess
import sys
import time
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection

from tests.support.reference import ROOT


def wait_for(condition, what="the condition", timeout=30):
    """Poll until `condition()` is true, and return it."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, log_path, **environment):
        self.log_path = log_path
        self.port = 0
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "FREECELL_TEST_SERVER": "yes",
            "FREECELL_DATA_DIR": str(settings.DATA_DIR),
            "PYTHONUNBUFFERED": "1",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",  # Or a query on its event loop would go unnoticed.
            **environment,
        }
        if connection.vendor == "postgresql":
            test_database = f"/{connection.settings_dict['NAME']}"
            url = urlsplit(os.environ["DATABASE_URL"])._replace(path=test_database)
            self.environment["DATABASE_URL"] = url.geturl()

    def start(self):
        """Starting again after `stop` takes the same port."""
        command = [sys.executable, "manage.py", "serve", "--port", str(self.port)]
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=self.environment, stdout=log, stderr=subprocess.STDOUT
            )
        self.port = wait_for(self._announced_port, "the server to listen", timeout=120)
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    def log(self):
        return self.log_path.read_text()

    def _announced_port(self):
        assert self.process.poll() is None, self.log()
        match = re.search(r"http://127\.0\.0\.1:(\d+)/", self.log())
        return match and int(match[1])
