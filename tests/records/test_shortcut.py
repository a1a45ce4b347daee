"""The short way for ordinary moves, and logs that grow long."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.records import services
from games.records.models import Game
from games.records.services import shortcut
from tests.support.lines import WINNING_LINES
from tests.support.players import make_user, play, start

LINE = WINNING_LINES[1]


@pytest.fixture
def game(alice):
    return play(start(alice), LINE[:1])


def turn_in(game, *moves):
    """On an instance of its own, as each socket has."""
    return shortcut.rehearse(shortcut.read(game.pk, game.player_id), version=1, moves=moves)


def logged(game):
    return [entry.command for entry in Game.objects.get(pk=game.pk).entries()]


def test_one_statement_stores_many_players_turns(game, bob, django_assert_num_queries):
    other = play(start(bob), ["1a"])
    turns = [turn_in(game, *LINE[1:3]), turn_in(other, "undo")]
    with django_assert_num_queries(1):
        assert shortcut.store(turns) == [True, True]
    assert (logged(game), logged(other)) == (LINE[:3], ["1a", "undo"])
    for stored in Game.objects.all():
        assert stored.as_play() == list(stored.replay())[-1][1]


def test_a_first_move_needs_no_read_of_its_own(game, bob, django_assert_num_queries):
    without_history = Game.objects.defer("log", "log_tail", "done", "undone")
    assert shortcut.unplayed(without_history.get(pk=game.pk)) is None
    dealt = without_history.get(pk=start(bob).pk)
    with django_assert_num_queries(1):
        turn = shortcut.rehearse(shortcut.unplayed(dealt), version=0, moves=["1a"])
        assert shortcut.store([turn]) == [True]
    assert (logged(dealt), dealt.version) == (["1a"], 0)


def test_of_two_turns_in_one_game_the_one_that_is_stored_is_the_one_told_so(game):
    stored = shortcut.store([turn_in(game, LINE[1]), turn_in(game, "undo")])
    assert (stored, logged(game)) == ([False, True], [LINE[0], "undo"])


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda game: play(game, ["undo"]),
        lambda game: services.abandon(game=game),
        lambda game: User.objects.filter(games=game).update(is_active=False),
        lambda game: User.objects.filter(games=game).update(
            suspended_until=timezone.now() + timedelta(days=1)
        ),
        lambda game: Game.objects.filter(pk=game.pk).update(player=make_user("carol")),
    ],
    ids=["moved", "abandoned", "banned", "suspended", "taken along to an account"],
)
def test_a_turn_is_declined_after_a_change_and_the_others_are_stored(game, bob, meanwhile):
    turns = [turn_in(game, LINE[1]), turn_in(play(start(bob), ["1a"]), "undo")]
    meanwhile(game)
    assert shortcut.store(turns) == [False, True]
    assert LINE[1] not in logged(game)


def test_a_suspension_that_is_over_stops_nothing(game):
    User.objects.update(suspended_until=timezone.now() - timedelta(seconds=1))
    assert shortcut.store([turn_in(game, LINE[1])]) == [True]


def test_only_an_ordinary_move_is_rehearsed(game):
    assert turn_in(game, "1h") is turn_in(game, "nonsense") is None
    almost = play(game, LINE[1:-1])
    assert shortcut.rehearse(almost, version=almost.version, moves=LINE[-1:]) is None
    Game.objects.update(version=1, closes_at=timezone.now())
    assert turn_in(game, "undo") is None


@pytest.mark.parametrize("pairs", [5, 6], ids=["the short way", "the long way"])
@pytest.mark.parametrize(
    "end", [lambda game: play(game, LINE), lambda game: services.abandon(game=game)]
)
def test_a_long_log_reads_whole_at_any_time_and_is_in_one_piece_at_the_end(game, end, pairs):
    commands, log_lengths = [LINE[0]], set()
    for batch in [["undo", "redo"] * pairs] * 20 + [["restart"]]:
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
