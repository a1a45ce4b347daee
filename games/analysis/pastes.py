"""From what a player pastes to a position, its deal number and the moves played on it."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.limits import Limit
from accounts.models import User
from common.errors import AgainstTheRulesError, MalformedError
from common.language import number_text
from games.analysis import text
from games.analysis.help import Caller, may_be_named, refuse_if_withheld
from games.analysis.matching import Cards
from games.records import services
from games.records.models import Game
from games.records.refusals import card_name, explained

PASTES = Limit("boards and solutions", "300/minute", gettext_lazy("Too many boards and solutions."))
_ONE_PASTE = 64 * 1024
"""Longer text takes longer to read, so it counts as several."""
_READERS_LANGUAGE = text.Language(_, ngettext, number_text, card_name, explained)


def translated(message: text.Message) -> str:
    """One of the paste reader's refusals or notes, in the active language."""
    return message.said_in(_READERS_LANGUAGE)


def read_paste(
    *,
    caller: Caller,
    deal: int | None = None,
    board: str | None = None,
    cells: int | None = None,
    solution: str | None = None,
    reading: text.Reading | None = None,
) -> text.PastedGame:
    """Its `deal` is None for a layout without a number, and for one whose number is a secret."""
    size = min(len(board or "") + len(solution or ""), text.MAX_BYTES)
    for _part in range(1 + size // _ONE_PASTE):
        caller.count(PASTES)
    if deal and board is not None:
        raise MalformedError("malformed", _("Give a deal or a board, not both."))
    try:
        paste = text.read_game(
            deal=deal, board=board, cells=cells, solution=solution, reading=reading
        )
    except text.UnplayableError as fault:
        where = {"field": fault.field, "line": fault.line, "index": fault.index}
        raise AgainstTheRulesError(fault.code, translated(fault.message), **where) from None
    except text.PasteError as fault:
        raise MalformedError(
            fault.code, translated(fault.message), field=fault.field, line=fault.line
        ) from None
    if paste.deal and paste.is_from_cards and not may_be_named(paste.deal, caller.player):
        return replace(paste, deal=None)
    return paste


def refuse_to_copy(paste: text.PastedGame, player: User | None) -> None:
    """A copy of a race or the daily deal would be a place to rehearse it."""
    refuse_if_withheld(Cards.of(paste.deal, paste.play.start), player)


def import_game(*, player: User, paste: text.PastedGame, give_up: list[str] | None = None) -> Game:
    """Never ranked. Unless its moves win, it takes the place of the running solo game."""
    game = services.new_game(
        player=player,
        deal=paste.deal,
        layout=paste.play.start,
        autoplay=paste.play.autoplay,
        rankable=False,
    )
    return services.start_solo_game(game=game, commands=paste.play.line(), give_up=give_up)
