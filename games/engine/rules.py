"""Which moves are legal, and which cards go home by themselves."""

from collections.abc import Iterator
from contextlib import suppress

from games.engine.cards import SUITS, Card
from games.engine.errors import IllegalMoveError, Reason
from games.engine.notation import CELL_NAMES, COLUMN_NAMES, HOME, Move
from games.engine.positions import Column, Position
from games.engine.transfers import Transfer, cards_in, carry

_BLACK_SUITS = (SUITS.index("C"), SUITS.index("S"))
_RED_SUITS = (SUITS.index("D"), SUITS.index("H"))


def run_length(column: Column) -> int:
    """How many cards at the open end of a column build down in alternating colours."""
    length = min(1, len(column))
    while length < len(column) and column[-length].builds_on(column[-length - 1]):
        length += 1
    return length


def run_limit(position: Position, *, into_empty_column: bool = False) -> int:
    """The longest run that could be moved one card at a time through the free space."""
    spare_columns = position.columns.count(()) - into_empty_column
    return (position.cells.count(None) + 1) << spare_columns


def fits_home(position: Position, card: Card) -> bool:
    return position.foundations[card.suit] == card.rank - 1


def goes_home_by_itself(position: Position, card: Card) -> bool:
    """The Windows auto-play rule: no card still in play could want to lie on this one."""
    if not fits_home(position, card):
        return False
    other_colour = _BLACK_SUITS if card.is_red else _RED_SUITS
    return card.rank <= 2 or all(position.foundations[s] >= card.rank - 1 for s in other_colour)


def auto_play(position: Position) -> tuple[Position, tuple[Transfer, ...]]:
    """Send home every card that the rule takes, and say which went."""
    sent: list[Transfer] = []
    while transfer := _next_auto_play(position):
        position = carry(position, transfer)
        sent.append(transfer)
    return position, tuple(sent)


def resolve(position: Position, move: Move) -> Transfer:
    """The cards that a move carries, or IllegalMoveError with the reason it cannot be played."""
    cards = _source_cards(position, move)
    if move.destination in COLUMN_NAMES:
        return Transfer(move.source, move.destination, _cards_to_column(position, move, cards))
    if move.count not in (None, 1):
        raise IllegalMoveError(Reason.ONE_CARD_ONLY, "Only one card at a time can go there.")
    card = cards[-1]
    if move.destination == HOME:
        _check_fits_home(position, card)
        return Transfer(move.source, SUITS[card.suit])
    if cards_in(position, move.destination):
        raise IllegalMoveError(
            Reason.CELL_OCCUPIED, f"Free cell {move.destination} is taken.", letter=move.destination
        )
    return Transfer(move.source, move.destination)


def with_longest_run(position: Position, move: Move) -> Move:
    """Read a move as published solutions mean it: into an empty column goes all that can."""
    between_columns = move.source in COLUMN_NAMES and move.destination in COLUMN_NAMES
    if move.count or not between_columns or cards_in(position, move.destination):
        return move
    count = _longest_run_into_empty_column(position, move.source)
    return Move(move.source, move.destination, count if count > 1 else None)


def legal_moves(position: Position) -> Iterator[Move]:
    """Every move that can be played, each once."""
    piles = _piles(position)
    for source in piles:
        for destination in piles + HOME:
            with suppress(IllegalMoveError):
                resolve(position, move := Move(source, destination))
                yield move
                if destination in COLUMN_NAMES and not cards_in(position, destination):
                    for count in range(2, _longest_run_into_empty_column(position, source) + 1):
                        yield Move(source, destination, count)


def _piles(position: Position) -> str:
    return COLUMN_NAMES + CELL_NAMES[: len(position.cells)]


def _longest_run_into_empty_column(position: Position, source: str) -> int:
    return min(run_length(cards_in(position, source)), run_limit(position, into_empty_column=True))


def _next_auto_play(position: Position) -> Transfer | None:
    tops = [column[-1] if column else None for column in position.columns]
    for pile, card in zip(_piles(position), (*tops, *position.cells), strict=True):
        if card is not None and goes_home_by_itself(position, card):
            return Transfer(pile, SUITS[card.suit])
    return None


def _source_cards(position: Position, move: Move) -> Column:
    if move.source == HOME:
        raise IllegalMoveError(Reason.FOUNDATION_IS_FINAL, "A card that is home stays home.")
    for pile in (move.source, move.destination):
        if pile not in _piles(position) + HOME:
            raise IllegalMoveError(
                Reason.NO_SUCH_CELL, f"This game has no free cell {pile}.", letter=pile
            )
    if move.source == move.destination:
        raise IllegalMoveError(Reason.SAME_PILE, "That card is already there.")
    cards = cards_in(position, move.source)
    if not cards:
        pile = move.source
        if pile in COLUMN_NAMES:
            raise IllegalMoveError(Reason.EMPTY_SOURCE, f"Column {pile} is empty.", number=pile)
        raise IllegalMoveError(Reason.EMPTY_SOURCE, f"Free cell {pile} is empty.", letter=pile)
    return cards


def _check_fits_home(position: Position, card: Card) -> None:
    if not fits_home(position, card):
        needed = Card.of(position.foundations[card.suit] + 1, card.suit)
        raise IllegalMoveError(
            Reason.FOUNDATION_ORDER,
            f"The {card.name} cannot go home before the {needed.name}.",
            card=card,
            needed=needed,
        )


def _cards_to_column(position: Position, move: Move, cards: Column) -> int:
    run = run_length(cards)
    target = cards_in(position, move.destination)
    if move.count and move.count > run:
        raise IllegalMoveError(
            Reason.NOT_A_RUN,
            f"Those {move.count} cards are not a run: a run goes down in alternating colours.",
            count=move.count,
        )
    count = move.count or 1
    if target:
        fitting = target[-1].rank - cards[-1].rank
        if move.count is None and 1 <= fitting <= run:
            count = fitting
        if not cards[-count].builds_on(target[-1]):
            raise IllegalMoveError(
                Reason.DOES_NOT_FIT,
                f"The {cards[-count].name} does not go on the {target[-1].name}: "
                "columns build down in alternating colours.",
                card=cards[-count],
                under=target[-1],
            )
    limit = run_limit(position, into_empty_column=not target)
    if count > limit:
        raise IllegalMoveError(
            Reason.RUN_TOO_LONG,
            f"That run has {count} cards; there is room to move {limit}.",
            count=count,
            limit=limit,
        )
    return count
