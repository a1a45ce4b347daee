"""A proof of loss is only as good as the search's copy of the rules, so hold it to the engine."""

import random
from dataclasses import replace

import pytest

from games.engine import DECK, Play, Position, deal, legal_moves
from games.engine.rules import auto_play
from games.solver import Effort, Verdict, exhaustive, judge, solve
from games.solver.boards import Board, lay_out
from games.solver.moves import auto_play as settle
from games.solver.moves import movable, play
from games.solver.scoring import Strategy, Traits
from games.solver.strategies import ANY_WIN
from games.solver.trees import board_at, find_slot, new_tree, store


def scattered(chance, *, cells, home):
    """Any position that could be pasted: uneven columns, some cells taken, cards already home."""
    foundations = tuple(chance.randint(*home) for _ in range(4))
    cards = [card for card in DECK if card.rank > foundations[card.suit]]
    chance.shuffle(cards)
    held = [cards.pop() if chance.random() < 0.7 else None for _ in range(cells)]
    columns = [[] for _ in range(8)]
    for card in cards:
        chance.choice(columns).append(card)
    return Position(tuple(map(tuple, columns)), tuple(held), foundations)


def successors(position, *, autoplay):
    game = Play.begin(position, autoplay=autoplay)
    return [game.apply(move).position for move in legal_moves(position)]


def unordered(position):
    return frozenset(position.columns), frozenset(position.cells), position.foundations


def plain_search(start, *, autoplay, limit):
    """The engine's verdict and the positions it met, by trying every legal move."""
    seen, waiting = {unordered(start)}, [start]
    while waiting and len(seen) < limit:
        for position in successors(waiting.pop(), autoplay=autoplay):
            if position.is_won:
                return Verdict.WINNABLE, len(seen)
            if unordered(position) not in seen:
                seen.add(unordered(position))
                waiting.append(position)
        waiting.sort(key=lambda position: position.cards_home)
    return (Verdict.UNKNOWN if waiting else Verdict.LOST), len(seen)


def children(layout, board):
    return {
        play(layout, board, card, place)
        for place, cards in enumerate(movable(layout, board))
        if cards
        for card in range(len(DECK))
        if cards >> card & 1
    }


def compiled_search(position):
    layout, board = lay_out(position)
    return exhaustive.search(layout, settle(layout, board), ANY_WIN, 4000)


@pytest.mark.parametrize("cells", range(5))
def test_the_search_has_exactly_the_moves_of_the_engine(cells):
    chance = random.Random(cells)
    for _ in range(12):
        position = auto_play(scattered(chance, cells=cells, home=(0, 8)))[0]
        layout, board = lay_out(position)
        for _ in range(15):
            ours = children(layout, board)
            engines = {lay_out(after)[1]: after for after in successors(position, autoplay=True)}
            assert ours == engines.keys() - {board}
            if not ours:
                break
            board = chance.choice(sorted(ours))
            position = engines[board]


@pytest.mark.parametrize("autoplay", [True, False])
def test_verdicts_agree_with_a_plain_search_in_the_engine(autoplay):
    chance, won, lost = random.Random(1), 0, 0
    while lost < 25:
        start = scattered(chance, cells=chance.randint(0, 2), home=(0, 5))
        finding = compiled_search(start)
        if finding.is_won and won < 25:
            line = solve(start, effort=Effort.QUICK, autoplay=autoplay).line
            assert Play.begin(start, autoplay=autoplay).apply_all(line).position.is_won
            won += 1
        elif finding.is_lost and 5 <= finding.positions <= 40:
            assert plain_search(start, autoplay=autoplay, limit=4000)[0] is Verdict.LOST
            lost += 1
    assert won == 25


@pytest.mark.parametrize(("number", "cells"), [(1, 0), (1, 1), (3, 1), (4, 1), (6, 1), (21, 1)])
def test_a_proof_visits_as_many_positions_as_the_engine_can_reach(number, cells):
    start = auto_play(deal(number, cells))[0]
    finding = compiled_search(start)
    assert finding.is_lost
    assert plain_search(start, autoplay=True, limit=4000) == (Verdict.LOST, finding.positions)


def test_a_proof_that_outgrows_its_first_tree_leaves_no_move_untried(monkeypatch):
    monkeypatch.setattr(exhaustive, "_FIRST_CAPACITY", 1)
    layout, start = lay_out(auto_play(deal(1, 1))[0])
    finding = exhaustive.search(layout, start, ANY_WIN, 100_000)
    stored = {board_at(finding.tree, node) for node in range(1, finding.positions + 1)}
    assert finding.is_lost
    assert len(stored) == finding.positions > 16
    for board in stored:
        assert children(layout, Board(*map(int, board))) <= stored


def test_boards_that_share_a_hash_slot_stay_apart():
    first, second = (lay_out(deal(number))[1] for number in (1, 2))
    tree = new_tree(2)
    store(tree, 1, first, 0, 0)
    contested = find_slot(tree, second)
    tree.slots[contested] = 1
    assert find_slot(tree, second) != contested


@pytest.mark.parametrize("weight", [-10_000, 0, 10_000])
def test_weights_cannot_change_a_proof(weight):
    layout, start = lay_out(auto_play(deal(1, 2))[0])
    absurd = Strategy(Traits(*[weight] * len(Traits._fields)), weight)
    findings = [exhaustive.search(layout, start, each, 100_000) for each in (ANY_WIN, absurd)]
    assert all(finding.is_lost for finding in findings)
    assert findings[0].positions == findings[1].positions


def test_a_budget_that_just_holds_the_proof_is_enough():
    start = deal(1, 1)
    needed = compiled_search(start).positions
    assert judge(start, budget=needed) is Verdict.LOST
    assert judge(start, budget=needed - 1) is Verdict.UNKNOWN


def test_the_whole_deck_in_one_column():
    empty = replace(deal(1), columns=((),) * 7)
    assert solve(replace(empty, columns=(DECK[::-1], *empty.columns))).moves == 0
    shuffled = tuple(random.Random(0).sample(DECK, len(DECK)))
    for column in (DECK, shuffled):
        solution = solve(replace(empty, columns=(column, *empty.columns)), budget=100_000)
        assert solution.verdict is Verdict.WINNABLE
