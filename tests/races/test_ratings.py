from importlib import import_module
from statistics import fmean

import pytest
from django.apps import apps
from django.core.management import call_command

from accounts import friends
from accounts.services import delete_account
from benchmarks.ratings import Site, simulate
from games.leaderboards.models import Score
from games.races.models import Entrant, Rating
from games.races.ratings import after_a_race
from games.races.services.finishing import repairing_results
from games.records.models import Game
from tests.support.players import client_for, make_user
from tests.support.races import Room


def race(*in_finishing_order, **terms):
    return Room(*in_finishing_order, **terms).run(deal=1).finish(*in_finishing_order)


def everything_rated():
    ratings = Rating.objects.order_by("pk").values_list("player", "mu", "sigma", "shown", "races")
    return list(ratings), list(
        Entrant.objects.values_list(
            "place", "rating_before", "rating_after", "mu_after", "sigma_after"
        )
    )


def test_the_change_shows_on_the_result(alice, bob):
    assert race(alice, bob).column("rating") == {
        "alice": {"value": 1561, "change": 61, "provisional": True},
        "bob": {"value": 1439, "change": -61, "provisional": True},
    }


@pytest.mark.parametrize("size", [2, 16])
def test_a_gap_means_the_same_in_any_field(size):
    found = simulate(Site("", [size]), players=48, races=150)
    assert found.win_rate(200) == pytest.approx(0.76, abs=0.05)
    assert found.error_after(150) < 60
    assert fmean(player.mu for player in found.players) == pytest.approx(1500, abs=10)


def test_racers_who_share_a_place_change_alike():
    first, second, third, last = after_a_race([(1500, 200)] * 4, [1, 2, 2, 4])
    assert second == third
    assert first[0] > second[0] == 1500 > last[0]


def test_an_upgrade_puts_stored_ratings_on_the_new_scale(alice, bob, carol, monkeypatch):
    monkeypatch.setattr("games.races.models.ratings.PROVISIONAL_RACES", 2)
    barred = make_user("barred", is_barred=True)
    race(alice, barred, bob, carol)
    race(carol, alice)
    board = Score.objects.filter(board="rating").order_by("pk")
    before = everything_rated(), list(board.values_list("player", "value"))
    assert len(before[1]) == 2

    Rating.objects.update(mu=25, sigma=8, shown=2606)
    Entrant.objects.exclude(mu_after=None).update(
        rating_before=1500, rating_after=1605, mu_after=27, sigma_after=8
    )
    board.update(value=2606)
    for app in ("races.migrations.0005", "leaderboards.migrations.0003"):
        migration = import_module(f"games.{app}_ratings_on_elos_scale").Migration
        migration.operations[-1].code(apps, None)
    assert (everything_rated(), list(board.values_list("player", "value"))) == before


def test_a_chosen_deal_is_unrated(alice, bob):
    assert not race(alice, bob, deal=1).seen_by()["rated"]
    assert not Rating.objects.exists()


def test_guests_race_but_are_not_rated(alice, bob):
    guest = make_user("Guest-demo", is_guest=True)
    assert not race(alice, guest).seen_by()["rated"]
    room = race(guest, alice, bob)
    assert room.column("rating")["Guest-demo"] is None
    assert room.column("rating")["alice"]["change"] == 61


def test_ratings_can_be_rebuilt_from_the_results_alone(alice, bob, carol):
    race(alice, bob, carol)
    race(carol, alice)
    race(bob, carol)
    before = everything_rated()
    Rating.objects.all().delete()
    Entrant.objects.update(rating_before=None, rating_after=None, mu_after=0)
    call_command("rebuild_ratings")
    assert everything_rated() == before


def test_a_void_and_a_restore_repair_places_and_every_later_rating(alice, bob, carol):
    race(bob, carol)
    cheated = race(alice, bob, carol)
    later = race(carol, bob)
    before, later_before = everything_rated(), later.column("rating")

    game = cheated.game_of(alice)
    with repairing_results(alice, [game]):
        Game.objects.filter(pk=game.pk).update(standing="voided")
    assert cheated.column("place") == {"alice": None, "bob": 1, "carol": 2}
    assert cheated.column("status")["alice"] == "disqualified"
    assert Rating.objects.get(player=alice).races == 0
    assert later.column("rating") != later_before

    with repairing_results(alice, [game]):
        Game.objects.filter(pk=game.pk).update(standing="counted")
    assert everything_rated() == before


def test_a_deleted_account_leaves_the_result_whole_and_anonymous(alice, bob):
    room = race(alice, bob)
    room.do(alice, "chat", text="Good game, says alice")
    before = everything_rated()
    delete_account(user=alice)
    call_command("rebuild_ratings")
    assert everything_rated() == before
    winner = room.seen_by()["entrants"][0]
    assert (winner["name"], winner["place"], winner["status"]) == ("Deleted player", 1, "won")
    assert not any("alice" in room.get(path=path).text for path in ("", "runs/", "chat/"))


def test_friends_have_a_head_to_head_record(alice, bob, carol):
    friends.befriend(user=alice, other=bob)
    friends.befriend(user=bob, other=alice)
    race(alice, carol, bob)
    race(carol, alice, bob)
    race(bob, alice)
    race(bob, carol)
    assert client_for(alice).get("/api/v1/rivals/").json()["results"] == [
        {"username": "bob", "wins": 2, "losses": 1, "ties": 0}
    ]
