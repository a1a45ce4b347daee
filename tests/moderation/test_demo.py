import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from common.days import DAY, today
from games.moderation.models import Case, Flag
from games.races.models import Race, Rating
from games.records.models import Game
from tests.leaderboards.support import names


def demo(*arguments):
    call_command("demo", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


def test_the_demo_fills_every_page_with_games_that_replay(transactional_db, root):
    password = re.search(r"password for both is (\w+)", demo("--days", "3"))[1]

    assert all(user.username.startswith("Demo-") for user in User.objects.exclude(pk=root.pk))
    for game in Game.objects.all():
        *_, (last, play) = game.replay()
        assert (play.position.encode(), play.moves) == (game.position, game.moves)
        assert game.time_ms == (last.at_ms if play.position.is_won else None)
        assert game.ended_at < timezone.now()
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

    games = Game.objects.count()
    assert "here already" in demo()
    assert Game.objects.count() == games


def test_the_demo_refuses_a_site_with_real_players(transactional_db, alice):
    with pytest.raises(CommandError, match="has real players"):
        demo()
    assert list(User.objects.all()) == [alice]
