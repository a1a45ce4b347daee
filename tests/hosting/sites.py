"""Whole sites on the real settings, run as an operator runs them."""

import gzip
import json
import os
import re
import socket
import ssl
import subprocess
import sys

import httpx
from websockets.sync.client import connect

from tests.support.players import PASSWORD
from tests.support.races import Socket
from tests.support.reference import ROOT
from tests.support.server import wait_for

_THE_TESTS_OWN = re.compile("FREECELL_.*|DATABASE_URL|REDIS_URL|DJANGO_.*")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def tables_in(backup):
    tables = {}
    for value in map(json.loads, gzip.decompress(backup).splitlines()):
        if isinstance(value, list):
            tables[next(reversed(tables))].append(value)
        elif "table" in value:
            tables[value["table"]] = []
    return tables


class Process:
    def __init__(self, command, log_path, **options):
        self.log_path = log_path
        with log_path.open("w") as log:
            self.popen = subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT, **options)

    def log(self):
        return self.log_path.read_text()

    @property
    def has_ended(self):
        return self.popen.poll() is not None

    def says(self, pattern):
        """Wait for a line of its log, and return the match."""

        def found():
            ended, match = self.has_ended, re.search(pattern, self.log())
            assert match or not ended, self.log()
            return match

        return wait_for(found, f"{pattern!r} in {self.log_path}", timeout=180)

    @property
    def url(self):
        return self.says(r"FreeCell is at (\S+)/")[1]

    def stop(self):
        """As Docker and systemd do. It returns the exit status."""
        self.popen.terminate()
        return self.popen.wait(60)

    def kill(self):
        self.popen.kill()
        self.popen.wait()


class Site:
    def __init__(self, folder, **variables):
        folder.mkdir()
        self.folder, self.data, self.processes = folder, folder / "data", []
        inherited = {k: v for k, v in os.environ.items() if not _THE_TESTS_OWN.fullmatch(k)}
        own = {"FREECELL_DATA_DIR": str(self.data), "FREECELL_PUZZLE_MINING": "off"}
        self.environment = {**inherited, **own, **variables}

    def start(self, *command, **variables):
        log_path = self.folder / f"{len(self.processes)}.log"
        process = Process(command, log_path, cwd=self.folder, env=self.environment | variables)
        self.processes.append(process)
        return process

    def serve(self, *arguments):
        return self.start(sys.executable, ROOT / "manage.py", "serve", "--port=0", *arguments)

    def run(self, *arguments, stdin=b"", status=0):
        """A `freecell` command."""
        return self.python("manage.py", *arguments, stdin=stdin, status=status)

    def python(self, *arguments, stdin=b"", status=0):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=ROOT, env=self.environment, input=stdin, capture_output=True, check=False
        )
        assert done.returncode == status, done.stderr.decode()
        return done


class Visitor:
    """A browser's worth of cookies, with the Origin and CSRF headers that a browser sends."""

    def __init__(self, url, *, trusting=None, **headers):
        self.url = url
        self.tls = trusting and ssl.create_default_context(cafile=trusting)
        self.http = httpx.Client(
            base_url=url,
            headers={"Origin": url, **headers},
            verify=self.tls or False,
            timeout=60,
            trust_env=False,
        )
        self.get("/api/v1/me/")

    def get(self, path, **options):
        return self.http.get(path, **options)

    def send(self, path, **options):
        token = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(path, headers=token | options.pop("headers", {}), **options)

    def post(self, path, **body):
        answer = self.send(f"/api/v1/{path}", json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def sign_up(self, name):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return self.send("/accounts/signup/", data=form).is_redirect

    def sign_in(self, name, password=PASSWORD):
        return self.send("/accounts/login/", data={"login": name, "password": password}).is_redirect

    def socket(self, path):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies.jar)
        return Socket(
            connect(
                self.url.replace("http", "ws") + path,
                origin=self.url,
                additional_headers={"Cookie": cookies},
                ssl=self.tls,
                proxy=None,
                open_timeout=60,
            )
        )
