"""Looking for puzzles: beside the solver's play, and where a real game was lost."""

import random
from bisect import bisect_left
from collections.abc import Sequence

from games.analysis.searches.positions import positions_of
from games.engine import DECK, SUITS, Card, Control, Move, Play, Position, parse_command
from games.engine.notation import CELL_NAMES, COLUMN_NAMES
from games.engine.positions import COLUMNS
from games.engine.rules import auto_play, fits_home, run_length
from games.learning.searches.proving import (
    BUDGET,
    SAVE,
    Find,
    after,
    prove_finish,
    prove_mistake,
    prove_save,
)
from games.solver import Effort, Verdict, judge, solve

_TRIES_A_POSITION = 6
_GOALS = (2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8)
_LINES_A_GAME = 8
_COMMANDS_A_GAME = 1000
# Each gives every suit another name, and keeps which suits share a colour.
_RENAMINGS = ("SHDC", "DCSH", "DSCH", "HCSD", "HSCD")


def from_a_shuffle(kind: str, seed: int) -> Find | None:
    """The cards are no numbered deal, so the puzzle is help with none."""
    chance = random.Random(seed)
    deck = chance.sample(DECK, len(DECK))
    start = Position.opening(deck[column::COLUMNS] for column in range(COLUMNS))
    line = solve(start, effort=Effort.QUICK, budget=BUDGET).line
    played = positions_of(Play.begin(start).apply_all(line))[1:-1]
    if kind == SAVE:
        return _save_near(chance.sample(played, len(played)), chance)
    goal = chance.choice(_GOALS)
    return prove_finish(played[-goal], goal) if goal < len(played) else None


def from_shuffles(kind: str, seeds: Sequence[int]) -> list[Find]:
    return [find for seed in seeds if (find := from_a_shuffle(kind, seed))]


def from_a_game(start: str, autoplay: bool, commands: Sequence[str], seed: int) -> list[Find]:
    """The player's own mistake, and a `save` for everybody else, as far as there are any."""
    chance = random.Random(seed)
    for line in _lines(Play.begin(Position.decode(start), autoplay=autoplay), commands):
        if winnable := _until_lost(line):
            # The position itself is tried first, but seldom has its cells full.
            save = _save_near([_disguised(each, chance) for each in winnable[:-6:-1]], chance)
            return [find for find in (prove_mistake(winnable[-1]), save) if find]
    return []


def _lines(play: Play, commands: Sequence[str]) -> list[Play]:
    """The last few that the player gave up: by undoing, by restarting or by leaving."""
    ends, has_advanced = [], False
    for command in map(parse_command, commands[:_COMMANDS_A_GAME]):
        goes_back = command in (Control.UNDO, Control.RESTART)
        if goes_back and has_advanced:
            ends.append(play)
        play, has_advanced = play.apply(command), not goes_back
    return [play, *reversed(ends)][:_LINES_A_GAME]


def _until_lost(line: Play) -> list[Position]:
    """The positions before its losing move, or none unless it has one."""
    if judge(line.position, budget=BUDGET) is not Verdict.LOST:
        return []
    positions = [auto_play(each)[0] for each in positions_of(line)]
    turn = bisect_left(positions, True, key=lambda at: judge(at, budget=BUDGET) is Verdict.LOST)
    return positions[:turn]


def _save_near(positions: list[Position], chance: random.Random) -> Find | None:
    """With a cell free, a card could move from cell to cell for ever. So the cells are filled."""
    tried = set()
    for position in positions:
        for _ in range(_TRIES_A_POSITION):
            tight = _with_full_cells(position, chance)
            if tight and tight not in tried and _looks_promising(tight):
                tried.add(tight)
                if find := prove_save(tight):
                    return find
    return None


def _with_full_cells(position: Position, chance: random.Random) -> Position | None:
    while None in position.cells and all(position.columns):
        cell = CELL_NAMES[position.cells.index(None)]
        position = after(position, Move(chance.choice(COLUMN_NAMES), cell))
    return position if all(position.columns) else None


def _looks_promising(position: Position) -> bool:
    """A quick count of the moves, which spares most positions a search."""
    tops = [column[-1] for column in position.columns]
    held = [card for card in position.cells if card is not None]
    in_runs = [column[-1] for column in position.columns if run_length(column) > 1]

    def builds(cards: list[Card]) -> int:
        return sum(card.builds_on(top) for card in cards for top in tops)

    going_home = sum(fits_home(position, card) for card in tops + held)
    return not builds(held + in_runs) and builds(tops) + going_home >= 3


def _disguised(position: Position, chance: random.Random) -> Position:
    """It plays the same, but nobody would know the deal by it."""
    suits = [SUITS.index(suit) for suit in chance.choice(_RENAMINGS)]

    def renamed(card: Card) -> Card:
        return Card.of(card.rank, suits[card.suit])

    columns = [tuple(map(renamed, column)) for column in position.columns]
    return Position(
        columns=tuple(chance.sample(columns, len(columns))),
        cells=tuple(None if card is None else renamed(card) for card in position.cells),
        foundations=tuple(position.foundations[suits.index(suit)] for suit in range(len(SUITS))),
    )
