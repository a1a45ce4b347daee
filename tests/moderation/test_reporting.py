import pytest

from games.moderation.models import Case, Report
from games.races.models import Visibility
from games.races.services.chat import say
from games.races.services.lobby import open_room
from games.records.models import Game
from tests.support.players import client_for, make_user, win


def report(user, **body):
    return client_for(user).post("/api/v1/reports/", {"category": "other", **body})


def test_a_player_a_game_and_a_message_each_get_a_case(alice, bob):
    game = win(bob)
    message = say(race=open_room(host=bob), player=bob, text="Hurry up")

    for target in ({"player": "bob"}, {"game": game.id}, {"message": message.pk}):
        assert report(alice, **target).status_code == 201

    cases = Case.objects.waiting().order_by("pk")
    assert [(c.topic, c.player) for c in cases] == [(t, bob) for t in ("player", "game", "message")]


def test_reports_of_one_thing_share_a_case_and_change_nothing(alice, bob):
    game = win(bob)
    for text in ("Too fast", "Too fast", "And too even"):
        report(alice, game=game.id, text=text)
    report(make_user("carol"), game=game.id)

    assert [r.text for r in Case.objects.get().reports.all()] == ["Too fast\nAnd too even", ""]
    assert Game.objects.ranked().contains(game)


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({}, 400, "malformed"),
        ({"player": "bob", "game": "x"}, 400, "malformed"),
        ({"player": "bob", "category": "ugly"}, 400, "malformed"),
        ({"player": "bob", "text": "x" * 1001}, 400, "malformed"),
        ({"player": "bob", "text": "\0"}, 400, "malformed"),
        ({"player": "nobody"}, 404, "no_such_player"),
        ({"game": "nothing"}, 404, "no_such_game"),
        ({"message": 10**30}, 404, "no_such_message"),
        ({"player": "alice"}, 422, "yourself"),
    ],
)
def test_a_bad_report_is_refused(alice, bob, body, status, code):
    answer = report(alice, **body)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert not Case.objects.exists()


def test_a_visitor_cannot_report_nor_a_stranger_to_the_room(alice, bob):
    room = open_room(host=bob, visibility=Visibility.FRIENDS)
    message = say(race=room, player=bob, text="Between us")

    assert report(None, player="bob").json()["code"] == "not_signed_in"
    assert report(alice, message=message.pk).json()["code"] == "friends_only"


def test_reports_are_limited(alice, bob, rate_limits):
    statuses = [report(alice, player="bob").status_code for _ in range(21)]
    assert statuses == [201] * 20 + [429]
    assert Report.objects.count() == 1


def test_the_button_is_for_other_peoples_profiles_and_replays(alice, bob):
    for url in ("/players/bob/", win(bob).get_absolute_url()):
        assert "data-report" in client_for(alice).get(url).text
        assert "data-report" not in client_for(bob).get(url).text


def test_the_fair_play_page_says_when_the_rules_are_off(client, db, settings):
    assert "switched these three rules off" in client.get("/fair-play/").text
    settings.FREECELL_FAIR_PLAY = True
    page = client.get("/fair-play/").text
    assert "Less than 300 ms a move" in page
    assert "switched these three rules off" not in page
