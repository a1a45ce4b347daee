"""Ghosts and bots."""

import pytest

from common.days import today
from games.races.models import BotStrength, Entrant, Rating
from games.races.pacers import plan_bot_log, recording_of, track_of
from games.records.models import Game, Standing
from games.tournaments.models import Daily
from tests.support.players import client_for, make_user, start, win
from tests.support.races import Room


@pytest.fixture
def ghost_race(alice, bob):
    """Bob against Alice's win in 90 seconds."""
    answer = client_for(bob).post(f"/api/v1/games/{win(alice, deal=5, seconds=90).id}/ghost/")
    assert (answer.status_code, answer.json()["phase"]) == (201, "countdown")
    return Room.at(answer.json()["code"]).let_pass(3)


def test_a_ghost_is_plainly_marked_and_keeps_its_own_time(ghost_race):
    race = ghost_race.let_pass(60).seen_by()
    ghost = race["entrants"][1]
    assert (race["deal"], race["rated"]) == (5, False)
    assert (ghost["kind"], ghost["name"], ghost["home"]) == ("ghost", "Ghost of alice", 0)
    ghost = ghost_race.let_pass(31).seen_by()["entrants"][1]
    assert (ghost["status"], ghost["time_ms"], ghost["place"]) == ("won", 90_000, 1)


@pytest.mark.parametrize(("seconds", "place"), [(60, 1), (120, 2)])
def test_the_race_ends_with_the_players_game(ghost_race, bob, seconds, place):
    ghost_race.let_pass(seconds).finish(bob)
    assert ghost_race.seen_by()["phase"] == "finished"
    assert ghost_race.column("place") == {"bob": place, "ghost:alice": 3 - place}
    assert not Rating.objects.exists()


def test_a_rematch_is_another_go_at_the_same_ghost(ghost_race, bob):
    ghost_race.do(bob, "forfeit")
    again = ghost_race.do(bob, "rematch")
    assert (again["deal"], again["entrants"][1]["kind"]) == (5, "ghost")


def test_a_ghost_whose_win_has_been_voided_since_is_not_rematched(ghost_race, alice, bob):
    ghost_race.do(bob, "forfeit")
    Game.objects.filter(player=alice).update(standing=Standing.VOIDED)
    answer = ghost_race.post(bob, "rematch")
    assert (answer.status_code, answer.json().get("code")) == (409, "voided")
    assert ghost_race.seen_by()["next"] is None


def test_only_a_win_can_be_raced(alice):
    answer = client_for(alice).post(f"/api/v1/games/{start(alice).id}/ghost/")
    assert answer.json()["code"] == "not_won"


def test_a_voided_win_cannot_be_raced(alice):
    game, client = win(alice), client_for(alice)
    assert "Race this recording" in client.get(f"/games/{game.id}/").text
    Game.objects.filter(pk=game.pk).update(standing=Standing.VOIDED)
    assert client.post(f"/api/v1/games/{game.id}/ghost/").json()["code"] == "voided"
    assert "Race this recording" not in client.get(f"/games/{game.id}/").text


def test_a_beat_my_time_link_works_for_a_visitor(alice):
    game, visitor = win(alice, seconds=83), client_for()
    assert "1:23.0" in visitor.get(f"/games/{game.id}/ghost/").text
    assert visitor.post(f"/api/v1/games/{game.id}/ghost/").json()["entrants"][0]["guest"]


def test_bots_win_in_order_of_strength_and_make_the_race_unrated(alice, bob):
    room = Room(alice, bob)
    for strength in ("casual", "strong", "expert"):
        race = room.do(alice, "bots", strength=strength)
    assert not race["rated"]
    room.run(deal=617).let_pass(900)
    places = room.column("place")
    assert [places[f"bot:{strength}"] for strength in ("expert", "strong", "casual")] == [1, 2, 3]
    assert room.column("name")["bot:casual"] == "Casual bot"
    assert room.get(path="runs/").json()["results"][-1]["home_over_time"][-1][1] == 52


def test_a_bot_says_so_when_the_deal_cannot_be_won(alice):
    room = Room(alice, deal=11982)
    room.do(alice, "bots", strength="casual")
    assert room.post(alice, "start").json()["code"] == "bot_cannot_win"


def bot_room(host, *others, deal=617):
    room = Room(host, *others, deal=deal)
    room.do(host, "bots", strength="casual")
    return room


def test_a_bots_board_is_shown_to_nobody(alice, bob):
    room = bot_room(alice, bob).run().let_pass(60)
    room.do(alice, "forfeit")
    for viewer in (alice, None):
        shown = [e["username"] for e in room.seen_by(viewer)["entrants"] if "board" in e]
        assert shown == ["alice", "bob"]
    assert room.column("moves")["bot:casual"] > 0


def test_a_bots_moves_are_given_only_as_help(alice, bob):
    room = bot_room(alice).run().finish(alice)
    assert room.get(alice, "runs/").json()["results"][-1]["commands"] is None
    assert not start(alice, 617).assisted
    for viewer in (alice, bob):
        assert room.do(viewer, "runs")["results"][-1]["commands"]
        assert start(viewer, 617).assisted
    assert not room.game_of(alice).assisted


def test_no_bot_plays_or_replays_todays_daily(alice):
    earlier = bot_room(alice).run().finish(alice)
    Daily.objects.create(day=today(), deal=617)
    assert earlier.post(alice, "runs").json()["code"] == "help_withheld"
    room = bot_room(alice)
    assert room.post(alice, "start").json()["code"] == "help_withheld"
    assert room.seen_by()["phase"] == "lobby"


def test_no_bot_plays_a_deal_that_someone_in_the_room_is_racing(alice, bob):
    Room(bob, make_user("carol"), deal=617).run()
    assert bot_room(alice, bob).post(alice, "start").json()["code"] == "help_withheld"
    assert bot_room(alice).post(alice, "start").status_code == 200


def test_stronger_bots_play_shorter_wins():
    recordings = [Entrant(bot_log=plan_bot_log(1, strength)) for strength in BotStrength]
    ends = [track_of(recording_of(bot, 1)).states[-1] for bot in recordings]
    assert {end.home for end in ends} == {52}
    assert ends[0].moves > ends[1].moves >= ends[2].moves
