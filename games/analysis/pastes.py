"""From what a player pastes to a position, its deal number and the moves played on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from accounts.limits import Limit
from accounts.models import User
from common.errors import AgainstTheRulesError, MalformedError
from games import engine
from games.analysis import text
from games.analysis.help import Caller, may_be_named, refuse_if_withheld
from games.analysis.matching import Cards
from games.records import services
from games.records.models import Game

PASTES = Limit("boards and solutions", "300/minute")


@dataclass(frozen=True)
class Paste:
    deal: int | None
    """None for a layout without a number, and for one whose number is a secret."""
    play: engine.Play
    reading: text.Reading | None = None
    """None without a solution."""
    alternatives: tuple[text.Reading, ...] = ()


def read_paste(
    *,
    caller: Caller,
    deal: int | None = None,
    board: str | None = None,
    cells: int | None = None,
    solution: str | None = None,
    reading: text.Reading | None = None,
) -> Paste:
    """The deal may be named by the solution's title, and the moves may come with the board."""
    caller.count(PASTES)
    if deal and board is not None:
        raise MalformedError("malformed", "Give a deal or a board, not both.")
    with _refusing("solution" if board is None else "board"):
        title = text.read_title(board or solution or "")
        if board is not None:
            board, moves = text.split_record(board)
            if moves:
                board, solution = board or None, solution or moves
    if cells is None:
        cells = engine.MAX_CELLS if title.cells is None else title.cells

    if board is not None:
        with _refusing("board"):
            start = text.read_board(board, cells)
        deal = text.number_of(start)
        deal = deal if deal and may_be_named(deal, caller.player) else None
    elif deal := deal or title.deal:
        start = engine.deal(deal, cells)
    else:
        raise MalformedError("no_deal", "Give a deal number or a board.", field="board")

    if solution is None:
        return Paste(deal, engine.Play.begin(start, autoplay=not reading or reading.autoplay))
    with _refusing("solution"):
        replayed = text.replay(start, text.read_moves(solution), reading)
    return Paste(deal, replayed.play, replayed.reading, replayed.alternatives)


def refuse_to_copy(paste: Paste, player: User | None) -> None:
    """A copy of a race or the daily deal would be a place to rehearse it."""
    refuse_if_withheld(Cards.of(paste.deal, paste.play.start), player)


def import_game(*, player: User, paste: Paste, give_up: list[str] | None = None) -> Game:
    """Never ranked. Unless its moves win, it takes the place of the running solo game."""
    game = services.new_game(
        player=player,
        deal=paste.deal,
        layout=paste.play.start,
        autoplay=paste.play.autoplay,
        rankable=False,
    )
    return services.start_solo_game(game=game, commands=paste.play.line(), give_up=give_up)


@contextmanager
def _refusing(field: str) -> Iterator[None]:
    try:
        yield
    except text.UnplayableError as fault:
        where = {"field": field, "line": fault.line, "index": fault.index}
        raise AgainstTheRulesError(fault.code, str(fault), **where) from None
    except text.PasteError as fault:
        raise MalformedError(fault.code, str(fault), field=field, line=fault.line) from None
