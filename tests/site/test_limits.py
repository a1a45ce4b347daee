"""Each guarded action is refused at its stated limit, and the manual states them all."""

import gc
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import limits
import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import get_resolver, reverse

from accounts import signing_in
from accounts.limits import Limit, household
from common.errors import TooFastError
from common.outages import redis_outage
from freecell_site import routing
from freecell_site.proxies import as_the_proxies_saw_it
from freecell_site.settings import SIGN_IN_LIMITS
from tests.support.players import PASSWORD, client_for, make_user, start
from tests.support.races import Room
from tests.support.reference import ROOT


def every_limit():
    assert get_resolver().url_patterns  # Which imports every view.
    found = (thing for thing in gc.get_objects() if type(thing) is Limit)
    return [limit for limit in found if not limit.what.startswith("test")]


def passes(limit, key):
    try:
        limit.hit(key)
    except TooFastError:
        return False
    return True


def test_the_manual_states_every_rate():
    manual = (ROOT / "docs" / "hosting.md").read_text()
    stated = dict(re.findall(r"^\| ([^|]+) \| `(\d+/[\w ]+)` \|", manual, re.MULTILINE))
    assert stated == {limit.what.capitalize(): limit.rate for limit in every_limit()}


def test_no_two_limits_share_a_counter():
    names = [limit.what for limit in every_limit()]
    assert len(names) == len(set(names))


@pytest.mark.parametrize("redis_is_away", [False, True])
def test_a_crowd_at_one_instant_gets_exactly_the_limit(rate_limits, monkeypatch, redis_is_away):
    if redis_is_away:
        monkeypatch.setattr(type(redis_outage), "is_fresh", True)
    limit = Limit(f"tests, away: {redis_is_away}", "10/hour", "Too many.")
    with ThreadPoolExecutor(30) as crowd:
        assert sum(crowd.map(passes, [limit] * 60, ["one"] * 60)) == 10
    assert passes(limit, "another")


@pytest.mark.parametrize(
    ("what", "by_address", "path", "body"),
    [
        ("new guests", True, "games/", {"deal": 1}),
        ("new games", False, "games/", {"deal": 1}),
        ("batches of moves", False, "games/{game}/moves/", {"version": 0, "moves": ["1a"]}),
        ("new rooms", False, "races/", {}),
        ("changes to rooms", False, "races/{code}/ready/", {}),
        ("messages", False, "races/{code}/chat/", {"text": "Good luck"}),
        ("reports", False, "reports/", {"player": "bob", "category": "other", "text": "Rude"}),
        ("questions to the solver", False, "games/{game}/hint/", {}),
        ("questions to the solver", True, "analysis/", {"deal": 1}),
    ],
)
def test_an_action_is_refused_once_its_limit_is_spent(
    request, alice, bob, what, by_address, path, body
):
    path = "/api/v1/" + path.format(game=start(alice).pk, code=Room(alice).code)
    request.getfixturevalue("rate_limits")
    (limit,) = (limit for limit in every_limit() if limit.what == what)
    for _ in range(limits.parse(limit.rate).amount):
        limit.hit("127.0.0.1" if by_address else alice.pk)
    client = client_for(None if by_address else alice)
    answer = client.post(path, body, headers={"X-Forwarded-For": "203.0.113.7"})
    assert (answer.status_code, answer.json()["code"]) == (429, "too_fast")
    assert what in answer.json()["detail"]
    assert int(answer["Retry-After"]) > 0


class TestSigningIn:
    @pytest.fixture(autouse=True)
    def _limits_on(self, db, settings):
        settings.ACCOUNT_RATE_LIMITS = SIGN_IN_LIMITS
        cache.clear()

    def test_guesses_are_counted_across_both_forms_and_any_host_header(self):
        make_user("root", is_staff=True)

        def gets_in(path, password, host="localhost"):
            form = {"login": "root", "username": "root", "password": password}
            return Client(headers={"Host": host}).post(path, form).status_code == 302

        forms = ("/accounts/login/", "/admin/login/")
        assert all(gets_in(path, PASSWORD) for path in forms)
        for guess in range(10):
            assert not gets_in(forms[guess % 2], "wrong", host=f"localhost:{8000 + guess}")
        assert not any(gets_in(path, PASSWORD) for path in forms)
        for path in forms:
            refused = Client().post(path, {"login": "root", "username": "root", "password": "x"})
            assert (refused.status_code, refused["Retry-After"]) == (429, "300")

    @pytest.mark.parametrize("path", ["account_reset_password", "account_request_login_code"])
    def test_too_many_mails_to_one_address_say_when_to_retry(self, path):
        answers = [Client().post(reverse(path), {"email": "a@example.org"}) for _ in range(6)]
        assert [answer.status_code for answer in answers] == [302] * 5 + [429]
        assert answers[-1]["Retry-After"] == "600"

    def test_a_classroom_can_each_mistype_and_then_sign_in(self):
        for number in range(30):
            name = make_user(f"pupil{number:02}").username
            for password, status in (("mistyped", 200), (PASSWORD, 302)):
                answer = Client().post("/accounts/login/", {"login": name, "password": password})
                assert answer.status_code == status

    @pytest.mark.parametrize(
        ("limit", "path"),
        [
            (signing_in.SIGN_UPS, "account_signup"),
            (signing_in.SIGN_INS, "account_login"),
            (signing_in.SIGN_INS, "admin:login"),
            (signing_in.CODE_MAILS, "account_request_login_code"),
            (signing_in.RESET_MAILS, "account_reset_password"),
        ],
    )
    def test_each_form_is_limited_by_address(self, client, rate_limits, limit, path):
        assert client.post(reverse(path)).status_code == 200
        while passes(limit, "127.0.0.1"):
            pass
        refused = client.post(reverse(path))
        assert refused.status_code == 429
        assert 0 < int(refused["Retry-After"]) <= 600
        assert client.get(reverse(path)).status_code == 200


def test_one_address_has_a_limited_number_of_sockets(settings, monkeypatch):
    settings.FREECELL_RATE_LIMITS = True
    monkeypatch.setattr(routing, "MAX_SOCKETS_AN_ADDRESS", 2)
    with ExitStack() as sockets:
        admitted = [
            sockets.enter_context(routing.counted_socket({"client": (address, 0)}))
            for address in ("192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2")
        ]
    assert admitted == [True, True, False, True]
    with routing.counted_socket({"client": ("192.0.2.1", 0)}) as admitted_again:
        assert admitted_again


def test_an_ipv6_household_is_one_address():
    assert household("2001:db8::1") == household("2001:db8::2") != household("2001:db8:1::1")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "caller"),
    [
        (0, b"203.0.113.7", "10.0.0.1"),
        (1, b"203.0.113.7", "203.0.113.7"),
        (1, b"made.up, 203.0.113.7", "203.0.113.7"),
        (2, b"made.up, 203.0.113.7, 10.0.0.2", "203.0.113.7"),
        (2, b"203.0.113.7", "10.0.0.1"),
        (1, b"::not:an:address", "10.0.0.1"),
    ],
)
def test_only_what_the_proxies_wrote_is_believed(proxies, forwarded, caller):
    headers = [(b"x-forwarded-for", forwarded), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": ("10.0.0.1", 1), "headers": headers}
    seen = as_the_proxies_saw_it(scope, proxies)
    assert (seen["client"][0], seen["scheme"]) == (caller, "https" if proxies else "http")
