from datetime import timedelta

import pytest
from django.utils import timezone

from games.records import services
from games.records.models import Game
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play, start, win


@pytest.fixture
def game(alice):
    return start(alice, deal=1)


@pytest.fixture
def send(game):
    client = client_for(game.player)
    url = f"/api/v1/games/{game.id}/moves/"
    return lambda version, *moves: client.post(url, {"version": version, "moves": list(moves)})


def stored(game):
    return Game.objects.values().get(pk=game.pk)


def test_a_batch_advances_the_version_by_its_length(send):
    answer = send(0, "1a", "2b", "undo").json()
    assert (answer["version"], answer["moves"]) == (3, 1)
    assert answer["cells"] == ["6S", None, None, None]


def test_undo_and_redo_work_across_requests(send):
    send(0, "1a", "2b")
    assert send(2, "undo", "undo").json()["cells"] == [None] * 4
    assert send(4, "redo").json()["cells"] == ["6S", None, None, None]
    assert send(5, "restart").json()["moves"] == 0


@pytest.mark.parametrize(
    ("last", "status", "code"), [("3a", 422, "cell_occupied"), ("zz", 400, "unreadable")]
)
def test_a_refused_batch_changes_nothing(game, send, last, status, code):
    before = stored(game)
    answer = send(0, "1a", last)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert stored(game) == before


@pytest.mark.parametrize("moves", [[], ["1a", "undo"] * 251, [None], [["1a"]], ["\0"], ["\ud800"]])
def test_malformed_batches_are_400(send, moves):
    assert send(0, *moves).status_code == 400


def test_a_batch_of_500_is_accepted(send):
    assert send(0, *["1a", "undo"] * 250).json()["version"] == 500


def test_a_retry_answers_200_and_applies_nothing(send):
    send(0, "1a", "2b")
    latest = send(2, "3c").json()
    assert send(0, "1a", "2b").json() == send(1, "2b").json() == latest


@pytest.mark.parametrize(
    ("version", "moves"), [(0, ["2a"]), (0, ["1a", "2b"]), (2, ["2b"]), (10**30, ["2b"])]
)
def test_any_other_version_is_409_with_the_game(send, version, moves):
    current = send(0, "1a").json()
    answer = send(version, *moves)
    assert answer.status_code == 409
    assert (answer.json()["code"], answer.json()["game"]) == ("stale_version", current)


def test_a_win_can_be_retried_but_not_undone(send):
    line = WINNING_LINES[1]
    won = send(0, *line).json()
    assert won["status"] == "won"
    assert send(0, *line).json() == won
    assert send(len(line), "undo").json()["code"] == "game_over"


def test_ranked_time_runs_from_dealing_through_a_restart(alice, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    game = start(alice)
    time_machine.shift(40)
    game = play(game, ["1a", "restart"])
    time_machine.shift(20.5)
    assert play(game, WINNING_LINES[1]).time_ms == 60_500


def test_the_log_rebuilds_the_stored_position(game):
    game = play(play(game, ["1a", "2b", "undo"]), ["redo", "restart", *WINNING_LINES[1][:20]])
    game = Game.objects.get(pk=game.pk)
    *_, (_, rebuilt) = game.replay()
    assert rebuilt == game.as_play()
    assert (len(game.entries()), game.undos) == (game.version, 2)


def test_a_move_is_one_read_and_one_write(game, django_assert_num_queries):
    with django_assert_num_queries(2):
        play(game, ["1a"])


def test_a_game_has_a_limit_on_commands(game, send):
    Game.objects.update(version=services.MAX_COMMANDS)
    assert send(services.MAX_COMMANDS, "1a").json()["code"] == "too_many_commands"


class TestWhoMay:
    def test_only_the_owner_moves(self, game, bob):
        url, batch = f"/api/v1/games/{game.id}/moves/", {"version": 0, "moves": ["1a"]}
        assert client_for(bob).post(url, batch).status_code == 404
        assert client_for().post(url, batch).status_code == 403
        assert stored(game)["version"] == 0

    def test_others_see_a_game_only_once_it_is_over(self, game, bob):
        assert client_for(bob).get(f"/api/v1/games/{game.id}/record/").status_code == 404
        play(game, WINNING_LINES[1])
        record = client_for().get(f"/api/v1/games/{game.id}/record/").json()
        assert [entry["command"] for entry in record["commands"]] == WINNING_LINES[1]
        assert not record["mine"]

    def test_a_private_game_hides_from_others_and_its_number_from_all(self, alice):
        game = win(alice, private_until=timezone.now() + timedelta(hours=1), secret_deal=True)
        assert client_for().get(f"/api/v1/games/{game.id}/").status_code == 404
        assert client_for(alice).get(f"/api/v1/games/{game.id}/").json()["deal"] is None

    def test_a_deactivated_player_cannot_move(self, game, send, alice):
        alice.is_active = False
        alice.save()
        assert send(0, "1a").status_code == 403

    def test_a_suspended_player_is_told_until_when(self, game, send, alice):
        alice.suspended_until = timezone.now() + timedelta(days=1)
        alice.save()
        assert "suspended until" in send(0, "1a").json()["detail"]
