import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts import presence
from accounts.models import User
from common.days import DAY, today
from freecell_site.demo.live import Company
from freecell_site.demo.players import Player
from freecell_site.locks import LockTakenError, lock_database
from games.moderation.models import Case, Flag
from games.races.models import Race, Rating
from games.records.models import MILLISECOND, Game
from games.tournaments.models import Series, Tournament
from games.tournaments.seasons import Season
from tests.leaderboards.support import names
from tests.support.players import make_user
from tests.support.races import Room


def demo(*arguments):
    call_command("demo", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


def test_the_demo_fills_every_page_with_games_that_replay(transactional_db, root):
    password = re.search(r"password for both is (\w+)", demo("--days", "3"))[1]

    assert all(user.username.startswith("Demo-") for user in User.objects.exclude(pk=root.pk))
    now = timezone.now()
    for game in Game.objects.all():
        *_, (last, play) = game.replay()
        assert (play.position.encode(), play.moves) == (game.position, game.moves)
        assert game.time_ms == (last.at_ms if play.position.is_won else None)
        assert game.started_at + last.at_ms * MILLISECOND <= (game.ended_at or now) <= now
    assert all(names(board) for board in ("deals/1", "wins", "streak", "classic"))
    assert Rating.objects.filter(races__gt=1).exists()
    assert {case.topic for case in Case.objects.waiting()} == {"game", "message", "player"}
    assert set(Flag.objects.values_list("case__player__username", "rule")) >= {
        ("Demo-Hare", "pace"),
        ("Demo-Robot", "rhythm"),
        ("Demo-Parrot", "copy"),
    }

    player, desk = Client(), Client()
    player.post("/accounts/login/", {"login": "Demo-Player", "password": password})
    desk.post("/admin/login/", {"username": "Demo-Moderator", "password": password})
    assert "Demo-Otter" in player.get("/api/v1/friends/").text
    assert "Demo-" in Client().get(f"/daily/{today() - DAY}/").text
    assert player.get(Race.objects.earliest("pk").get_absolute_url()).status_code == 200
    assert all(desk.get(case.get_absolute_url()).status_code == 200 for case in Case.objects.all())

    finished = Tournament.objects.finished()
    assert {tournament.format for tournament in finished} == {"open", "rounds"}
    for tournament in finished:
        rows = player.get(f"/api/v1/tournaments/{tournament.code}/?grid=true").json()["standings"]
        assert rows[0]["rank"] == 1
        assert Client().get(f"/games/{rows[0]['results'][0]['game']}/").status_code == 200
    league = Series.objects.get(name="Demo Lunch League")
    assert Season.latest(league).table
    home = player.get("/").text
    for words in ("Your unfinished game", "0 of 5 deals played", "Evening Rounds", "Watch: Demo-"):
        assert words in home
    running = Tournament.objects.running().get()
    assert player.post(f"/api/v1/tournaments/{running.code}/next/").status_code == 200

    games = Game.objects.count()
    assert "here already" in demo()
    assert Game.objects.count() == games


def test_live_demo_players_are_online_keep_rooms_open_and_race_to_the_end(alice, monkeypatch):
    monkeypatch.setattr("games.races.services.starting.pick_winnable_deal", lambda: 617)
    company = Company([Player(make_user(f"Demo-{n}"), skill=0.5) for n in range(5)])
    company.look_around(0)
    (room,), (race,) = Race.objects.lobbies(), Race.objects.under_way()
    assert presence.present_at(room.topic).get().user == room.host
    assert presence.present_at(race.topic).count() == 4

    Room.at(room.code).seat(alice)
    Room.at(race.code).let_pass(60)
    company.look_around(0)
    assert Room.at(room.code).race.starts_at
    for minute in range(1, 500):
        company.move(60 * minute)
    assert Room.at(race.code).race.finished_at
    assert race.games.filter(status="won").exists()


def test_the_demo_refuses_a_site_with_real_players(transactional_db, alice):
    with pytest.raises(CommandError, match="has real players"):
        demo()
    assert list(User.objects.all()) == [alice]


def test_the_demo_migrates_under_the_lock_of_a_starting_server(transactional_db, monkeypatch):
    def take_the_lock(*arguments, **options):
        with lock_database("migrating", wait_s=0):
            pass

    monkeypatch.setattr("freecell_site.startup.call_command", take_the_lock)
    with pytest.raises(LockTakenError):
        demo("--days", "2")
