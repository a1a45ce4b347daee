"""Moves that carry on from the game that the last one returned, and logs that grow long."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from common.errors import RefusedError
from games.records import services
from games.records.models import Game
from tests.support.lines import WINNING_LINES
from tests.support.players import play, start

LINE = WINNING_LINES[1]


@pytest.fixture
def game(alice):
    return play(start(alice), LINE[:1])


def carry_on(previous, moves):
    return services.play_moves(
        player_id=previous.player_id,
        game_id=previous.pk,
        version=previous.version,
        moves=moves,
        previous=previous,
    )


def logged(game):
    return [entry.command for entry in Game.objects.get(pk=game.pk).entries()]


def test_it_takes_one_query(game, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert carry_on(game, LINE[1:3]).version == 3
    assert logged(game) == LINE[:3]


@pytest.mark.parametrize(
    ("meanwhile", "code"),
    [
        (lambda game: play(game, ["undo"]), "stale_version"),
        (lambda game: services.abandon(game=game), "game_over"),
        (lambda game: User.objects.update(is_active=False), "no_such_game"),
        (
            lambda game: User.objects.update(suspended_until=timezone.now() + timedelta(1)),
            "suspended",
        ),
    ],
)
@pytest.mark.parametrize("move", [LINE[1], "1h"], ids=["legal", "illegal"])
def test_what_happened_meanwhile_is_not_missed(game, meanwhile, code, move):
    meanwhile(Game.objects.get())
    with pytest.raises(RefusedError) as refusal:
        carry_on(game, [move])
    assert refusal.value.code == code
    assert move not in logged(game)


def test_a_suspension_that_is_over_stops_nothing(game, django_assert_num_queries):
    User.objects.update(suspended_until=timezone.now() - timedelta(seconds=1))
    with django_assert_num_queries(1):
        carry_on(game, LINE[1:2])


def test_a_win_is_announced_with_the_row_as_it_is_now(game):
    Game.objects.update(assisted=True)
    won = carry_on(game, LINE[1:])
    assert (won.status, won.assisted) == ("won", True)


@pytest.mark.parametrize(
    "end", [lambda game: carry_on(game, LINE), lambda game: services.abandon(game=game)]
)
def test_a_long_log_reads_whole_at_any_time_and_is_in_one_piece_at_the_end(game, end):
    commands, log_lengths = [LINE[0]], set()
    for batch in [["undo", "redo"] * 5] * 20 + [["restart"]]:
        game = carry_on(game, batch)
        commands += batch
        assert logged(game) == commands
        log_lengths.add(len(Game.objects.get().log))
    assert 2 <= len(log_lengths) <= 5
    retry = {"player_id": game.player_id, "game_id": game.pk, "version": 0, "moves": commands}
    assert services.play_moves(**retry).version == len(commands)

    end(game)
    ended = Game.objects.get()
    assert (ended.log_tail, len(ended.log.split())) == ("", ended.version)
