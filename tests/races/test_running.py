from games.races.models import Entrant
from games.races.services import starting
from games.races.services.deadlines import meet_race_deadlines
from games.races.services.finishing import cancel, settle
from games.races.services.lobby import create_race
from games.records.models import Game
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, make_user, play, start
from tests.support.races import Room


def send(game, *moves):
    batch = {"version": game.version, "moves": moves}
    return client_for(game.player).post(f"/api/v1/games/{game.id}/moves/", batch)


def test_everyone_gets_the_same_cards_from_one_instant(alice, bob):
    room = Room(alice, bob).run()
    games = [client_for(p).get(f"/api/v1/games/{room.seen_by(p)['game']}/") for p in (alice, bob)]
    assert games[0].json()["columns"] == games[1].json()["columns"]
    assert games[0].json()["autoplay"]
    assert set(Game.objects.values_list("started_at", flat=True)) == {room.race.starts_at}


def test_nobody_moves_during_the_countdown(alice, bob):
    room = Room(alice, bob, deal=1)
    room.do(alice, "start")
    assert send(room.game_of(alice), "1a").status_code == 404


def test_a_race_and_a_solo_game_leave_each_other_alone(alice, bob):
    solo = start(alice)
    room = Room(alice, bob).run()
    assert send(solo, "1a").status_code == 200
    start(alice)
    assert send(room.game_of(alice), "1a").status_code == 200


def test_finishers_rank_by_time_from_the_common_start(alice, bob):
    room = Room(alice, bob, deal=1).run().let_pass(60).finish(bob)
    assert room.seen_by()["phase"] == "running"
    assert room.column("place") == {"alice": None, "bob": 1}
    room.finish(alice)
    assert room.seen_by()["phase"] == "finished"
    assert room.column("place") == {"alice": 2, "bob": 1}
    assert 61_000 <= room.column("time_ms")["bob"] < room.column("time_ms")["alice"]


def test_at_the_limit_cards_home_decide_then_who_got_there_first(alice, bob, carol):
    dave, erin = make_user("dave"), make_user("erin")
    room = Room(alice, bob, carol, dave, erin, deal=1, time_limit_s=600).run()
    room.advance(erin, 50)
    room.do(erin, "forfeit")
    for player, moves in ((bob, 20), (alice, 20), (carol, 45)):
        room.let_pass(10).advance(player, moves)
    room.let_pass(600)
    assert room.column("place") == {"carol": 1, "bob": 2, "alice": 3, "dave": 4, "erin": 5}
    assert room.column("status")["carol"] == "unfinished"


def test_a_move_after_the_limit_is_refused_even_before_anyone_settles(alice, bob):
    room = Room(alice, bob, deal=1, time_limit_s=10).run().let_pass(10)
    assert send(room.game_of(alice), *WINNING_LINES[1]).json()["code"] == "game_over"


def test_a_race_settles_once_and_on_time_with_nobody_asking(alice, bob):
    room = Room(alice, bob).run(deal=1)
    room.advance(alice, 20)
    room.let_pass(5000)
    meet_race_deadlines()
    race = room.race
    assert race.finished_at == race.ends_at
    settle(race=race)
    alice.refresh_from_db()
    assert alice.rating.races == 1


def test_forfeits_come_last_and_the_others_play_on(alice, bob):
    room = Room(alice, bob, deal=1).run()
    assert room.do(alice, "forfeit")["phase"] == "running"
    assert send(room.game_of(alice), "1a").status_code == 409
    room.finish(bob)
    assert room.column("place") == {"alice": 2, "bob": 1}
    assert room.post(bob, "forfeit").status_code == 409


def test_leaving_a_running_race_is_a_forfeit(alice, bob):
    room = Room(alice, bob).run()
    room.do(bob, "leave")
    assert room.column("status")["bob"] == "forfeited"


def test_the_host_can_forbid_undo(alice, bob):
    game = Room(alice, bob, deal=1, allow_undo=False).run().game_of(bob)
    assert {send(game, "1a", word).json()["code"] for word in ("undo", "restart")} == {
        "undo_forbidden"
    }


def test_a_cancelled_race_ends_its_games_without_a_result(alice, bob):
    room = Room(alice, bob).run()
    cancel(race=room.race, reason="The server is moving.")
    race = room.seen_by()
    assert (race["phase"], race["cancel_reason"]) == ("cancelled", "The server is moving.")
    assert set(room.column("place").values()) == {None}
    assert send(room.game_of(alice), "1a").status_code == 409


def test_the_runs_chart_cards_home_over_time(alice, bob):
    room = Room(alice, bob, deal=1).run()
    room.let_pass(5).advance(alice, 20)
    assert room.get(path="runs/").status_code == 409
    run = room.finish(alice, bob).get(path="runs/").json()["results"][0]
    assert [entry["command"] for entry in run["commands"]] == WINNING_LINES[1]
    times, homes = zip(*run["home_over_time"], strict=True)
    assert (times[0], homes[0], homes[-1], len(homes)) == (0, 0, 52, 3)


def test_a_guests_seat_follows_them_into_their_account(alice, bob):
    room, client = Room(alice, deal=1), client_for()
    client.post(f"/api/v1/races/{room.code}/join/")
    client.post(f"/api/v1/races/{room.code}/ready/")
    room.run()
    client.force_login(bob)
    assert client.get(f"/api/v1/races/{room.code}/").json()["game"] == room.game_of(bob).id


def test_code_can_make_start_and_end_a_race_that_has_no_host(alice, bob):
    race = create_race(entrants=[Entrant(player=alice), Entrant(player=bob)], deal=1)
    room = Room.at(race.code)
    assert room.post(alice, "start").json()["code"] == "not_host"
    starting.start(race=race)
    room.let_pass(5).finish(bob).let_pass(900)
    meet_race_deadlines()
    assert room.race.finished_at
    assert (room.seen_by()["host"], room.column("place")) == (None, {"alice": 2, "bob": 1})
    assert client_for().get(race.get_absolute_url()).status_code == 200
    assert room.do(bob, "rematch")["host"] == "bob"


def test_the_runs_leave_a_very_long_games_commands_to_its_record(alice, bob):
    room = Room(alice, bob, deal=1).run()
    for _ in range(4):
        play(room.game_of(alice), ["1a", "undo"] * 250)
    play(room.game_of(alice), WINNING_LINES[1])
    long, usual = room.finish(bob).get(path="runs/").json()["results"]
    assert (long["commands"], len(usual["commands"])) == (None, len(WINNING_LINES[1]))
    assert long["home_over_time"][-1][1] == 52
    record = client_for().get(f"/api/v1/games/{long['game']}/record/").json()
    assert len(record["commands"]) == 2000 + len(WINNING_LINES[1])


def test_the_last_racer_to_leave_is_answered_with_the_result(alice, bob):
    room = Room(alice, bob, deal=1).run()
    before = room.seen_by()["version"]
    assert room.finish(bob).seen_by()["version"] > before, "a win is a newer state"
    race = room.do(alice, "leave")
    assert (race["phase"], race["host"]) == ("finished", "bob")
    assert [entrant["place"] for entrant in race["entrants"]] == [2, 1]
