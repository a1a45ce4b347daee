import pytest

from accounts.models import User
from games.engine import CLASSIC_DEALS
from games.records.models import Game
from games.records.services.dealing import pick_deal
from tests.support.players import client_for, start

pytestmark = pytest.mark.django_db


def test_a_deal_can_be_looked_up():
    answer = client_for().get("/api/v1/deals/617/").json()
    assert answer["number"] == 617
    assert answer["columns"][0] == ["7D", "TD", "TH", "KD", "4C", "4S", "JD"]


@pytest.mark.parametrize("number", [0, 2**33, "abc", "-1", "9" * 5000])
def test_a_deal_that_does_not_exist_is_a_json_404(number):
    answer = client_for().get(f"/api/v1/deals/{number}/")
    assert answer.status_code == 404
    assert set(answer.json()) == {"code", "detail"}


def test_a_new_game_is_the_untouched_deal(alice):
    client = client_for(alice)
    answer = client.post("/api/v1/games/", {"deal": 2})
    assert answer.status_code == 201
    game = answer.json()
    assert game["columns"] == client.get("/api/v1/deals/2/").json()["columns"]
    assert game["cells"] == [None] * 4
    assert game["foundations"] == {"C": 0, "D": 0, "H": 0, "S": 0}
    assert [game[key] for key in ("deal", "version", "status", "moves", "time_ms")] == [
        *(2, 0, "playing", 0, None)
    ]
    assert client.get(f"/api/v1/games/{game['id']}/").json() == game


def test_the_highest_deal_can_be_played(alice):
    game = client_for(alice).post("/api/v1/games/", {"deal": 2**33 - 1}).json()
    assert Game.objects.get(pk=game["id"]).deal == 2**33 - 1


def test_without_a_number_the_site_picks_a_classic_deal(alice):
    game = Game.objects.get(pk=client_for(alice).post("/api/v1/games/").json()["id"])
    assert game.deal in CLASSIC_DEALS
    assert game.picked


def test_the_site_never_picks_11982():
    assert {pick_deal(range(11981, 11984)) for _ in range(200)} == {11981, 11983}


def test_a_new_game_abandons_the_earlier_one_even_on_the_same_deal(alice):
    earlier = start(alice, deal=1)
    game = client_for(alice).post("/api/v1/games/", {"deal": 1}).json()
    earlier.refresh_from_db()
    assert (earlier.status, earlier.first_attempt) == ("abandoned", True)
    assert not Game.objects.get(pk=game["id"]).first_attempt


def test_the_running_game_can_be_found_and_given_up(alice):
    client, game = client_for(alice), start(alice)
    assert client.get("/api/v1/games/current/").json()["game"]["id"] == game.id
    assert client.post(f"/api/v1/games/{game.id}/abandon/").json()["status"] == "abandoned"
    assert client.get("/api/v1/games/current/").status_code == 404


@pytest.mark.parametrize("deal", [0, -5, 2**33, 1.5, "many", True, [1]])
def test_a_bad_number_names_the_range_and_makes_no_guest(deal):
    answer = client_for().post("/api/v1/games/", {"deal": deal})
    assert answer.status_code == 400
    assert "1 to 8,589,934,591" in answer.json()["detail"]
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 100_000, b'{"deal": NaN}', b" " * 600_000],
    ids=["cut", "list", "null", "binary", "deep", "nan", "huge"],
)
def test_a_bad_body_is_a_400(body):
    answer = client_for().post("/api/v1/games/", body, content_type="application/json")
    assert answer.status_code == 400
    assert set(answer.json()) == {"code", "detail"}
