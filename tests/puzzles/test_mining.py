"""Mining in the background, and what the puzzles of real games may give away."""

from datetime import timedelta
from multiprocessing import active_children

import pytest
import time_machine
from django.utils import timezone

from games.analysis.matching import Cards
from games.analysis.models import Assistance
from games.analysis.searches import process
from games.engine import Position, deal
from games.learning.models import Dig, Puzzle
from games.learning.searches import mining as searches
from games.learning.searches.proving import choices
from games.learning.services import stock
from games.learning.services.choosing import open_to
from games.records.competitions import Competition
from games.records.services.ending import abandon
from games.solver import Verdict, judge
from tests.puzzles.support import call, losing_line, played, read, right_answer
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play, start, win


@pytest.fixture(scope="module")
def line():
    return losing_line()


def lose(player, line, **terms):
    game = play(start(player, 617, **terms), line)
    abandon(game)
    return game


def withhold(monkeypatch, *deals):
    monkeypatch.setattr(Competition, "deals_without_help", lambda self, player: deals)


def test_an_idle_site_reads_one_index(mining, alice, django_assert_num_queries):
    win(alice)
    with django_assert_num_queries(1):
        stock.mine_puzzles()


def test_the_miner_is_a_process_of_its_own_that_ends_with_the_turn(
    settings, alice, line, monkeypatch
):
    settings.FREECELL_PUZZLE_MINING = True
    # At the lowest priority, a busy machine would give it no time.
    monkeypatch.setattr(process, "prepare_to_idle", process.prepare)
    lose(alice, line)
    before = set(active_children())
    stock.mine_puzzles()
    assert Puzzle.objects.mistakes_of(alice).count() == 1
    assert set(active_children()) <= before
    assert not Dig.objects.exists()


def test_a_mistake_is_its_players_alone_and_is_help_only_once_opened(mining, few, alice, bob, line):
    game, client = lose(alice, line), client_for(alice)
    stock.mine_puzzles()
    (row,) = read(client, "mistakes")["results"]
    assert (row["game"], row["deal"], row["opened"]) == (game.pk, 617, False)
    assert read(client_for(bob), "mistakes")["results"] == []
    call(client_for(bob), f"{row['id']}/open", 404)
    call(client, f"{row['id']}/attempt", 404, moves=[])
    again = start(alice, 617)
    assert not again.assisted
    assert not Assistance.objects.exists()

    call(client, f"{row['id']}/open")
    again.refresh_from_db()
    assert again.assisted
    call(client_for(bob), f"{row['id']}/attempt", 404, moves=[])
    before = played(deal(617), line[:-1]).position
    assert Position.decode(Puzzle.objects.get(pk=row["id"]).position) == before
    for move, reached in choices(before).items():
        answer = client.post(f"/api/v1/puzzles/{row['id']}/attempt/", {"move": str(move)}).json()
        keeps_the_win = answer.get("solved", answer.get("code") == "marks_time")
        assert keeps_the_win == (judge(reached) is Verdict.WINNABLE)
    assert call(client, f"{row['id']}/attempt", move=line[-1])["refutation"]
    assert call(client, f"{row['id']}/attempt", moves=right_answer(row["id"]))["solved"]
    assert read(client, "progress")["tried"] == 0


def test_a_losing_move_that_was_undone_is_found_in_a_won_game(mining, alice, line):
    play(start(alice, 617), [*line, *["undo"] * len(line), *WINNING_LINES[617]])
    stock.mine_puzzles()
    assert Puzzle.objects.mistakes_of(alice).count() == 1


def test_nothing_is_mined_or_opened_while_its_deal_is_secret(mining, few, alice, line, monkeypatch):
    lose(alice, line, private_until=timezone.now() + timedelta(hours=1), secret_deal=True)
    stock.mine_puzzles()
    assert not Puzzle.objects.exists()
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        withhold(monkeypatch, 617)
        stock.mine_puzzles()
        assert not Puzzle.objects.exists()
    with time_machine.travel(timezone.now() + timedelta(hours=4)):
        withhold(monkeypatch)
        stock.mine_puzzles()
        withhold(monkeypatch, 617)
        path = f"{Puzzle.objects.mistakes_of(alice).get().pk}/open"
        assert call(client_for(alice), path, 403)["code"] == "help_withheld"


def test_a_save_from_a_real_game_hands_nobody_its_deal(mining, alice, bob, line, monkeypatch):
    found = stock.shipped()[0]
    monkeypatch.setattr(searches, "_save_near", lambda *_: found)
    lose(alice, line)
    stock.mine_puzzles()
    shared = Puzzle.objects.get(kind="save")
    assert (list(open_to(alice)), list(open_to(bob))) == ([], [shared])
    withhold(monkeypatch, 617)
    assert not open_to(bob)
    assert len(call(client_for(bob), f"{shared.pk}/attempt", moves=[])["line"]) == 1
    assert all(found.proof["answers"].values())


def test_a_disguised_position_plays_the_same_and_looks_different(line):
    for seed in range(10):
        for moves in (line, line[:-1]):
            real = played(deal(617), moves).position
            disguised = searches._disguised(real, searches.random.Random(seed))
            assert judge(disguised) is judge(real)
            assert not set(disguised.columns) & set(real.columns) - {()}
            assert Cards(None, disguised.encode()).match(Cards(617))


def test_more_are_mined_when_a_player_runs_low_up_to_a_limit(mining, few, alice, monkeypatch):
    monkeypatch.setattr(stock, "SHUFFLES_A_DIG", 3)
    monkeypatch.setattr(stock.secrets, "randbits", lambda bits: 1_000_000)
    for limit, grows in ((10, False), (11, True)):
        monkeypatch.setattr(stock, "MOST_OF_A_KIND", limit)
        for _ in range(2):
            call(client_for(alice), "next", kind="finish")
        assert Dig.objects.count() == 1
        stock.mine_puzzles()
        assert (Puzzle.objects.filter(kind="finish").count() > 10) == grows
