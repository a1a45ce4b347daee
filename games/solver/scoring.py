"""How far from a win a board looks. A score orders the search and never decides a verdict."""

from typing import NamedTuple

from games.engine.positions import COLUMNS
from games.solver.boards import Board, Layout, loose
from games.solver.cardsets import CLUBS, EVERY_CARD, KINGS, RANK, Cards, building_on
from games.solver.compiling import inlined
from games.solver.intrinsics import count, dot, lowest
from games.solver.moves import hosts_under, riders_on, safe_to_send, wanted_home

_SIX_AND_UP = EVERY_CARD >> 5 * RANK << 5 * RANK
_TEN_AND_UP = EVERY_CARD >> 9 * RANK << 9 * RANK


class Traits(NamedTuple):
    """Things to count on a board, or what each of them weighs."""

    cards_out: int
    blockers: int
    blockers_from_six_up: int
    blockers_from_ten_up: int
    blocking_kings: int
    blockers_over_a_host: int
    exposed_blockers: int
    """No loose card covers them."""
    exposed_blockers_with_a_host: int
    next_blockers_with_a_host: int
    """One loose card covers them, and a card that they build on is uncovered."""
    riders: int
    """Cards built on a blocker, which need room to move with it."""
    harmless_loose_cards: int
    columns_with_loose_cards: int
    columns_with_one_loose_card: int
    columns_in_use: int
    no_empty_column: int
    cells_in_use: int
    no_free_cell: int
    cell_cards_soon_home: int
    cell_cards_from_ten_up: int
    cell_kings: int
    cell_cards_awaiting_a_blocker: int
    """A card that they build on has yet to move."""
    blockers_over_wanted_cards: int
    easiest_dig: int
    """The fewest loose cards over a card that auto-play would take."""
    hardest_dig: int


class Strategy(NamedTuple):
    weights: Traits
    crowding: int
    """The weight of the penalty in `crowds`."""


@inlined
def score(layout: Layout, board: Board, weights: Traits) -> int:
    return dot(weights, traits(layout, board))


@inlined
def traits(layout: Layout, board: Board) -> Traits:
    """Written without branches, which would cost more than all the counting."""
    unsorted = loose(board)
    blockers = unsorted & layout.blockers
    exposed, next_exposed = _upper_layers(layout, unsorted)
    hosted = blockers & building_on(board.tops)

    riders = riders_on(board, blockers)
    riders |= riders_on(board, riders)
    riders |= riders_on(board, riders)
    unsettled_hosts = (blockers | riders) & ~(hosts_under(board, EVERY_CARD) | board.tops)

    wanted, safe = wanted_home(board.home), safe_to_send(board.home)
    soon_home = (1 << min(lowest(wanted) // RANK + 3, 13) * RANK) - 1
    in_the_way, easiest_dig, hardest_dig = 0, 7, 0
    for suit in range(RANK):
        card = wanted & CLUBS << suit
        cover = int(layout.above[lowest(card)]) & unsorted
        in_the_way += count(cover & blockers)
        easiest_dig = min(easiest_dig, count(cover) if card & safe else 7)
        hardest_dig = max(hardest_dig, count(cover))

    return Traits(
        cards_out=count(EVERY_CARD & ~board.home),
        blockers=count(blockers),
        blockers_from_six_up=count(blockers & _SIX_AND_UP),
        blockers_from_ten_up=count(blockers & _TEN_AND_UP),
        blocking_kings=count(blockers & KINGS),
        blockers_over_a_host=count(blockers & layout.over_a_host),
        exposed_blockers=count(blockers & exposed),
        exposed_blockers_with_a_host=count(hosted & exposed),
        next_blockers_with_a_host=count(hosted & next_exposed),
        riders=count(riders),
        harmless_loose_cards=count(unsorted & ~blockers),
        columns_with_loose_cards=count(exposed),
        columns_with_one_loose_card=count(exposed & layout.deepest),
        columns_in_use=count(board.bottoms),
        no_empty_column=int(count(board.bottoms) == COLUMNS),
        cells_in_use=count(board.in_cells),
        no_free_cell=int(count(board.in_cells) == layout.cells),
        cell_cards_soon_home=count(board.in_cells & soon_home),
        cell_cards_from_ten_up=count(board.in_cells & _TEN_AND_UP),
        cell_kings=count(board.in_cells & KINGS),
        cell_cards_awaiting_a_blocker=count(board.in_cells & building_on(unsettled_hosts)),
        blockers_over_wanted_cards=in_the_way,
        easiest_dig=easiest_dig,
        hardest_dig=hardest_dig,
    )


@inlined
def _upper_layers(layout: Layout, unsorted: Cards) -> tuple[Cards, Cards]:
    """The uppermost loose card of every column, and the next one down."""
    first = second = 0
    for column in range(COLUMNS):
        layer = count(int(layout.columns[column]) & unsorted)
        first |= int(layout.layers[column, layer])
        second |= int(layout.layers[column, max(layer - 1, 0)])
    return first, second
