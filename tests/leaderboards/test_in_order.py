from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import hooks
from accounts.models import User
from games.leaderboards import marks
from games.leaderboards.models import Marks
from tests.leaderboards.support import get, lose, moderate, offline, values
from tests.support.players import PASSWORD, client_for, win

pytestmark = pytest.mark.usefixtures("commit_hooks")


def mark(client, ranges, **more):
    return client.post("/api/v1/in-order/elsewhere/", {"ranges": ranges, **more})


def test_a_visitor_is_at_the_start_and_a_refused_mark_makes_no_guest():
    progress = get("in-order")
    assert (progress["next"], progress["done"], progress["total"]) == (1, 0, 31_999)
    assert "Play deal 1" in client_for().get("/in-order/").text
    refusal = mark(client_for(), "1,500")
    assert (refusal.status_code, refusal.json()["code"]) == (400, "bad_ranges")
    assert not User.objects.exists()


def test_which_wins_move_a_player_on(alice):
    def next_deal():
        return get("in-order", alice)["next"]

    win(alice, 1, rankable=False)
    win(alice, 1, private_until=timezone.now() + timedelta(hours=1), secret_deal=True)
    assert next_deal() == 1
    helped = win(alice, 1, assisted=True)
    offline(alice, 2)
    assert next_deal() == 3
    moderate(helped, "voided")
    assert next_deal() == 1


def test_deals_that_were_given_up_or_skipped_wait_until_they_are_won(alice):
    client = client_for(alice)
    for deal in (617, 617, 11982, 40_000):
        lose(alice, deal)
    lose(alice, 9, free_cells=2)
    progress = client.post("/api/v1/in-order/skipped/1/").json()
    assert progress["next"] == 2
    waiting = [(each["deal"], each["skipped"], each["tries"]) for each in progress["come_back_to"]]
    assert waiting == [(1, True, 0), (617, False, 2)]
    assert client.delete("/api/v1/in-order/skipped/1/").json()["next"] == 1
    win(alice, 617)
    assert get("in-order", alice)["come_back_to"] == []
    for deal in (0, 11982, 32_001):
        assert client.post(f"/api/v1/in-order/skipped/{deal}/").status_code == 404


def test_the_order_passes_11982_and_ends_with_what_was_skipped(alice):
    client = client_for(alice)
    client.post("/api/v1/in-order/skipped/1/")
    assert mark(client, "2-11981").json()["progress"]["next"] == 11983
    assert mark(client, "11000-32000").json()["progress"]["upcoming"] == [1]
    win(alice, 1)
    progress = get("in-order", alice)
    assert (progress["next"], progress["done"], progress["won_here"]) == (None, 31_999, 1)
    assert "You have won every classic deal" in client.get("/in-order/").text


def test_marks_can_be_taken_off_and_only_their_player_sees_them(alice, bob):
    client = client_for(alice)
    mark(client, "1-500")
    left = mark(client, "3-499", won=False).json()["progress"]["elsewhere"]
    assert left == [{"first": 1, "last": 2}, {"first": 500, "last": 500}]
    win(alice, 1)

    own = client.get("/players/alice/deals/1/").text
    assert '"1, won"' in own
    assert '"2, won elsewhere"' in own
    for path in ("/players/alice/", "/players/alice/deals/1/", "/api/v1/players/alice/"):
        assert "elsewhere" not in client_for(bob).get(path).text
    assert (get("players/alice", alice)["won"], values("classic")) == (1, {"alice": 1})


def test_the_limits_are_named(alice, monkeypatch):
    client = client_for(alice)
    refusal = mark(client, "; ".join(map(str, range(1, 4003, 2))))
    assert (refusal.status_code, "2,000 separate" in refusal.json()["detail"]) == (422, True)
    monkeypatch.setattr(marks, "MAX_SKIPPED", 1)
    answers = [client.post(f"/api/v1/in-order/skipped/{deal}/") for deal in (1, 1, 2)]
    assert [answer.status_code for answer in answers] == [200, 200, 422]


def test_marks_follow_a_guest_into_an_account_its_export_and_its_deletion(alice):
    mark(client_for(alice), "1-10")
    browser = client_for()
    mark(browser, "5-20")
    browser.post("/api/v1/in-order/skipped/21/")
    browser.post("/accounts/login/", {"login": "alice", "password": PASSWORD}, format="multipart")

    assert get("in-order", alice)["next"] == 22
    assert marks.export_marks in hooks.EXPORT_STEPS
    assert marks.export_marks(alice) == {"deals_won_elsewhere": [[1, 20]], "deals_skipped": [21]}
    for step in hooks.DELETION_STEPS:
        step(alice)
    assert not Marks.objects.exists()
