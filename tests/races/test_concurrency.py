from functools import partial

import pytest

from games.races.models import Entrant, Race, Rating
from games.races.services import finishing, lobby, starting
from games.races.services.rematch import rematch
from games.records.models import Game
from tests.support.players import make_user
from tests.support.races import Room
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("postgres", "redis_url")


def codes(results):
    return sorted(getattr(result, "code", "ok") for result in results)


def test_simultaneous_finishes_settle_the_race_once(alice, bob):
    for races in range(1, 6):
        room = Room(alice, bob).run(deal=1)
        at_once(partial(room.advance, alice), partial(room.advance, bob))
        entrants = room.race.entrants.order_by("game__time_ms")
        assert room.race.finished_at
        assert [entrant.place for entrant in entrants] in ([1, 2], [1, 1])
        assert list(Rating.objects.values_list("races", flat=True)) == [races, races]


def test_a_win_and_a_forfeit_at_once_end_one_way(alice, bob):
    for _ in range(5):
        room = Room(alice, bob, deal=1).run()
        forfeit = partial(finishing.forfeit, race=room.race, player=alice)
        assert codes(at_once(partial(room.advance, alice), forfeit)) == ["game_over", "ok"]
        entrant = room.race.entrants.get(player=alice)
        assert entrant.forfeited == (entrant.game.status == "abandoned")


def test_the_last_seat_goes_to_one_of_those_who_ask_at_once(alice):
    room = Room(alice)
    players = [make_user(f"racer{n}") for n in range(18)]
    Entrant.objects.bulk_create(Entrant(race=room.race, player=p) for p in players[:14])
    results = at_once(*(partial(lobby.join, race=room.race, player=p) for p in players[14:]))
    assert codes(results) == ["ok", "room_full", "room_full", "room_full"]
    assert room.race.entrants.count() == 16


def test_a_double_start_deals_once(alice, bob):
    room = Room(alice, bob)
    results = at_once(*(partial(starting.start, race=room.race, player=alice) for _ in range(3)))
    assert codes(results) == ["ok", "wrong_phase", "wrong_phase"]
    assert Game.objects.count() == 2


def test_a_double_rematch_makes_one_race(alice, bob):
    room = Room(alice, bob, deal=1).run().finish(alice, bob)
    first, second = at_once(*(partial(rematch, race=room.race, player=p) for p in (alice, bob)))
    assert first == second
    assert (Race.objects.count(), first.entrants.count()) == (2, 2)


def test_overdue_races_between_the_same_players_settle_together(alice, bob):
    rooms = [Room(alice, bob).run(deal=1), Room(bob, alice).run(deal=1)]
    for room in rooms:
        room.advance(room.host, 20)
        room.let_pass(900)
    at_once(*(partial(finishing.settle, race=room.race) for room in rooms * 2))
    assert list(Rating.objects.values_list("races", flat=True)) == [2, 2]
