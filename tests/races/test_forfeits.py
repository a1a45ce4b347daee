from games.races.models import Entrant
from games.races.services.finishing import repairing_results
from games.records.models import Standing
from tests.support.players import client_for, win
from tests.support.races import Room


def forfeit(room, *players):
    for player in players:
        room.do(player, "forfeit")
    return room


def void(room, player):
    game = room.game_of(player)
    with repairing_results(player, [game]):
        room.race.games.filter(pk=game.pk).update(standing=Standing.VOIDED)


def test_a_later_forfeit_places_above_an_earlier_one(alice, bob, carol):
    room = Room(alice, bob, carol, deal=1).run()
    room.advance(alice, 40)
    forfeit(room, alice, bob).finish(carol)
    assert room.column("place") == {"carol": 1, "bob": 2, "alice": 3}


def test_the_last_one_playing_wins_the_race_and_the_points_but_not_the_game(alice, bob):
    room = Room(alice, bob, best_of=3).run(deal=1)
    room.advance(bob, 5)
    race = forfeit(room, alice, bob).seen_by()
    assert room.column("place") == {"alice": 2, "bob": 1}
    assert room.column("rating")["alice"]["change"] < 0 < room.column("rating")["bob"]["change"]
    assert race["match"]["score"][0] == {"username": "bob", "name": "bob", "wins": 1}
    assert (room.game_of(bob).status, room.column("time_ms")["bob"]) == ("abandoned", None)
    assert client_for().get("/api/v1/leaderboards/deals/1/").json()["results"] == []


def test_a_forfeit_never_beats_a_pacer(alice, bob):
    race = client_for(bob).post(f"/api/v1/games/{win(alice, 617, seconds=95).id}/ghost/").json()
    room = forfeit(Room.at(race["code"]).let_pass(5), bob)
    assert room.column("place") == {"ghost:alice": 1, "bob": 2}


def test_a_void_keeps_the_order_of_forfeits(alice, bob, carol):
    room = forfeit(Room(alice, bob, carol, deal=1).run(), alice, bob).finish(carol)
    void(room, carol)
    assert room.column("place") == {"carol": None, "bob": 1, "alice": 2}


def test_forfeits_stored_with_no_order_still_share_the_last_place(alice, bob, carol):
    room = forfeit(Room(alice, bob, carol, deal=1).run(), alice, bob)
    Entrant.objects.update(forfeit_order=None)  # As the migration leaves them.
    assert room.finish(carol).column("place") == {"carol": 1, "bob": 3, "alice": 3}
    void(room, carol)
    assert room.column("place") == {"carol": None, "bob": 2, "alice": 2}
