"""docker-compose.yml's layout as plain processes: Caddy, two servers, PostgreSQL and Redis."""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest

from tests.hosting.sites import Visitor, free_port
from tests.support import needs
from tests.support.lines import WINNING_LINES
from tests.support.reference import ROOT
from tests.support.server import wait_for

TOKEN = "a-token-for-the-metrics-0123456789"
# Its own certificate authority, on loopback alone.
CADDY_OPTIONS = "local_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects"


class Topology:
    def __init__(self, new_site, database_url):
        self.url, self.redis_port = f"https://localhost:{free_port()}", free_port()
        self.database = urlsplit(database_url).path[1:]
        self.site = new_site(
            FREECELL_URL=self.url,
            DATABASE_URL=database_url,
            REDIS_URL=f"redis://127.0.0.1:{self.redis_port}/0",
            FREECELL_METRICS_TOKEN=TOKEN,
            FREECELL_LOG_LEVEL="info",
        )
        self.start_redis()
        # Together, on an empty database and an empty data folder.
        self.web = [self.site.serve(), self.site.serve()]
        home = str(self.site.folder)
        self.caddy = self.site.start(
            *(needs.program("caddy"), "run", "--config", ROOT / "Caddyfile"),
            WEB_PROCESSES=" ".join(urlsplit(web.url).netloc for web in self.web),
            CADDY_OPTIONS=CADDY_OPTIONS,
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), home),
        )
        self.caddy.says("certificate obtained successfully")
        self.authority = self.site.folder / "caddy/pki/authorities/local/root.crt"
        wait_for(self._answers, "Caddy to serve its certificate")

    def _answers(self):
        try:
            return self.visitor()
        except httpx.TransportError:
            return None

    def start_redis(self):
        options = ("--bind", "127.0.0.1", "--port", str(self.redis_port), "--save", "")
        self.redis = self.site.start(needs.program("redis-server"), *options)
        self.redis.says("Ready to accept connections")

    def visitor(self, **headers):
        return Visitor(self.url, trusting=self.authority, **headers)

    def requests_logged(self):
        lines = (line for web in self.web for line in web.log().splitlines() if line[:1] == "{")
        return [line for line in map(json.loads, lines) if line["logger"] == "freecell.requests"]


@pytest.fixture(scope="module")
def hosted(new_database, new_site):
    return Topology(new_site, new_database())


def directly(web, path, **headers):
    return httpx.get(web.url + path, headers=headers, trust_env=False, timeout=60)


def drop_connections(admin, database):
    query = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
    admin.execute(query, [database])


def test_two_players_on_different_processes_race_over_tls(hosted):
    alice, bob = hosted.visitor(), hosted.visitor()
    assert alice.sign_up("alice")
    assert bob.sign_up("bob")
    code = alice.post("races/", deal=617, countdown_s=3)["code"]
    bob.post(f"races/{code}/join/")
    bob.post(f"races/{code}/ready/")
    with alice.socket(f"/ws/races/{code}/") as hers, bob.socket(f"/ws/races/{code}/") as his:
        for web in hosted.web:
            metrics = directly(web, "/metrics", Authorization=f"Bearer {TOKEN}").text
            assert "freecell_sockets 1.0" in metrics
        alice.post(f"races/{code}/start/")
        hers.expect("game")
        hers.send(type="moves", version=0, moves=WINNING_LINES[617])
        assert hers.expect("ack")["status"] == "won"
        his.expect_race(lambda race: any(one["status"] == "won" for one in race["entrants"]))
    places = {
        one["username"]: one["place"] for one in bob.post(f"races/{code}/forfeit/")["entrants"]
    }
    assert places == {"alice": 1, "bob": 2}
    assert not any("Traceback" in web.log() for web in hosted.web)


def test_it_is_https_throughout_and_passes_djangos_deployment_checks(hosted):
    visitor = hosted.visitor()
    page = visitor.get("/accounts/login/")
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in visitor.http.cookies.jar)
    assert directly(hosted.web[0], "/play/").headers["Location"] == f"{hosted.url}/play/"
    assert directly(hosted.web[0], "/healthz").status_code == 200
    hosted.site.run("check", "--deploy", "--fail-level=WARNING")


def test_the_metrics_are_not_public_even_with_their_token(hosted):
    assert hosted.visitor(Authorization=f"Bearer {TOKEN}").get("/metrics").status_code == 404
    assert directly(hosted.web[0], "/metrics").status_code == 404


def test_forwarded_headers_are_overwritten_and_the_log_holds_no_key(hosted):
    visitor = hosted.visitor(**{"X-Forwarded-For": "203.0.113.7", "X-Forwarded-Proto": "http"})
    assert visitor.get("/accounts/password/reset/key/1-abcdef-secret/").status_code == 200
    (line,) = (line for line in hosted.requests_logged() if "reset/key" in line["route"])
    assert (line["address"], line["status"]) == ("127.0.0.1", 200)
    assert not any("abcdef-secret" in process.log() for process in hosted.site.processes)


def test_a_large_body_is_refused_whether_or_not_it_says_its_length(hosted):
    visitor, body = hosted.visitor(), b" " * 600_000
    for content in (body, iter([body])):
        answer = visitor.send("/api/v1/games/", content=content)
        assert (answer.status_code, answer.json()["code"]) == (400, "too_large")


def test_a_limit_holds_exactly_across_both_processes(hosted):
    player = hosted.visitor()
    assert player.sign_up("keen")
    with ThreadPoolExecutor(16) as crowd:
        answers = crowd.map(player.get, ["/accounts/data/"] * 16)
        assert sum(answer.status_code == 200 for answer in answers) == 10


def test_a_classroom_behind_one_address_signs_up_and_plays_at_once(hosted):
    def lesson(number):
        pupil = hosted.visitor()
        game = pupil.post("games/", deal=1)
        assert pupil.sign_up(f"pupil{number:02}")
        return pupil.post(f"games/{game['id']}/moves/", version=0, moves=["1a"])["version"]

    with ThreadPoolExecutor(30) as classroom:
        assert list(classroom.map(lesson, range(30))) == [1] * 30


def test_without_the_database_pages_and_the_api_say_503_until_it_is_back(hosted, postgres_admin):
    guest = hosted.visitor()
    moves = f"/api/v1/games/{guest.post('games/', deal=1)['id']}/moves/"
    batch = {"version": 0, "moves": ["1a"]}
    postgres_admin.execute(f"ALTER DATABASE {hosted.database} ALLOW_CONNECTIONS false")
    try:
        drop_connections(postgres_admin, hosted.database)
        refused = guest.send(moves, json=batch)
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        for path in ("/", "/play/1/", "/leaderboards/", "/admin/", "/nowhere/"):
            page = guest.get(path)
            assert (page.status_code, page.headers["Retry-After"]) == (503, "2")
            assert "The database does not answer" in page.text
        assert guest.get("/readyz").status_code == 503
        assert guest.get("/healthz").status_code == 200
    finally:
        postgres_admin.execute(f"ALTER DATABASE {hosted.database} ALLOW_CONNECTIONS true")
    for web in hosted.web:
        wait_for(lambda web=web: directly(web, "/readyz").is_success)
    assert guest.send(moves, json=batch).json()["version"] == 1


def test_without_redis_players_sign_in_and_move_and_a_process_can_restart(hosted):
    player = hosted.visitor()
    assert player.sign_up("patient")
    hosted.redis.kill()
    try:
        player = hosted.visitor()
        assert player.sign_in("patient")
        game = player.post("games/", deal=1)
        assert player.get("/readyz").json() == {
            "status": "degraded",
            "database": "ok",
            "disk": "ok",
            "redis": "down",
        }

        port = urlsplit(hosted.web[0].url).port
        assert hosted.web[0].stop() == 0
        for version, move in enumerate(WINNING_LINES[1][:4]):
            player.post(f"games/{game['id']}/moves/", version=version, moves=[move])
        hosted.web[0] = hosted.site.serve(f"--port={port}")
        assert directly(
            hosted.web[0], "/leaderboards/", **{"X-Forwarded-Proto": "https"}
        ).is_success
    finally:
        hosted.start_redis()
    assert player.get("/readyz").json()["status"] == "ok"


def test_a_process_without_redis_is_refused_whatever_its_data_folder(
    hosted, new_site, postgres_admin
):
    """Also after the database has dropped every connection, and with them the locks."""
    drop_connections(postgres_admin, hosted.database)
    locks = (
        "SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid "
        "WHERE locktype = 'advisory' AND datname = %s"
    )
    wait_for(lambda: postgres_admin.execute(locks, [hosted.database]).fetchone() == (2,))
    stray = new_site(DATABASE_URL=hosted.site.environment["DATABASE_URL"])
    assert b"the same REDIS_URL" in stray.run("serve", "--port=0", status=1).stderr
