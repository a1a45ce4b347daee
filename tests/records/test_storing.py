"""The one write, whether its game was just read or is a socket's copy, and logs that grow long."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from common.errors import RefusedError
from games.records import log, services
from games.records.models import Game
from tests.support.lines import WINNING_LINES
from tests.support.players import make_user, play, start

LINE = WINNING_LINES[1]


@pytest.fixture
def game(alice):
    return play(start(alice), LINE[:1])


def send(game, moves, known):
    try:
        batch = {"player_id": game.player_id, "game_id": game.pk, "version": 1, "moves": moves}
        return services.play_moves(**batch, known=known).version
    except RefusedError as refusal:
        return refusal.code


def logged(game):
    return [entry.command for entry in Game.objects.get(pk=game.pk).entries()]


def change(model, **fields):
    return lambda game: model.objects.update(**fields)


def test_a_move_on_a_sockets_copy_is_one_write(game, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert send(game, LINE[1:3], known=game) == 3
    stored = Game.objects.get()
    assert stored.as_play() == list(stored.replay())[-1][1] == game.as_play()


@pytest.mark.parametrize("has_copy", [False, True], ids=["REST", "socket"])
@pytest.mark.parametrize(
    ("meanwhile", "moves", "answer"),
    [
        (change(Game), ["1h"], "foundation_order"),
        (change(Game), ["nonsense"], "unreadable"),
        (lambda game: play(game, ["undo"]), LINE[1:2], "stale_version"),
        (lambda game: play(game, ["undo"]), ["1h"], "stale_version"),
        (lambda game: play(game, LINE[1:4]), LINE[1:2], 4),
        (services.abandon, LINE[1:2], "game_over"),
        (change(User, is_active=False), LINE[1:2], "no_such_game"),
        (change(User, suspended_until=timezone.now() + timedelta(days=9)), LINE[1:2], "suspended"),
        (change(User, suspended_until=timezone.now() - timedelta(days=9)), LINE[1:2], 2),
        (lambda game: Game.objects.update(player=make_user("carol")), LINE[1:2], "no_such_game"),
    ],
)
def test_both_ways_are_held_to_the_same_checks(game, has_copy, meanwhile, moves, answer):
    meanwhile(game)
    before = logged(game)
    assert send(game, moves, known=game if has_copy else None) == answer
    assert logged(game) == (LINE[:2] if answer == 2 else before)


def test_help_given_after_a_copy_was_made_keeps_its_win_off_the_boards(game, client):
    Game.objects.update(assisted=True)
    assert send(game, LINE[1:], known=game) == len(LINE)
    assert client.get("/api/v1/leaderboards/deals/1/").json()["results"] == []


@pytest.mark.parametrize("end", [lambda game: play(game, LINE), services.abandon])
def test_a_long_log_reads_whole_at_any_time_and_is_in_one_piece_at_the_end(game, end):
    commands, log_lengths = [LINE[0]], set()
    for batch in [["undo", "redo"] * 5] * 20 + [["restart"]]:
        game = play(game, batch)
        commands += batch
        assert logged(game) == commands
        log_lengths.add(len(Game.objects.get().log))
    assert 2 <= len(log_lengths) <= 6
    retry = {"player_id": game.player_id, "game_id": game.pk, "version": 0, "moves": commands}
    assert services.play_moves(**retry).version == len(commands)

    end(game)
    ended = Game.objects.get()
    assert (ended.log_tail, len(ended.log.split())) == ("", ended.version)


def test_cards_home_stay_short_and_keep_each_best_and_the_latest():
    homes = [0, *[1, 0] * 5000, 7, 3, 9, *[2, 9] * 5000, 4]
    points = []
    for ms, home in enumerate(homes):
        points = log.with_home(points, ms, home)
    assert len(points) <= log.MAX_POINTS + 52
    assert points[-1] == [len(homes) - 1, 4]
    assert all([homes.index(best), best] in points for best in (1, 7, 9))
