"""The engine's refusals in the reader's language. The browser's rules use the same texts."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine import (
    RANKS,
    SUITS,
    Card,
    EngineError,
    NoSuchDealError,
    NotationError,
    Reason,
)


def explained(error: EngineError) -> str:
    """An error that was raised without its values keeps its English."""
    return _unreadable(error) or _with_values(error) or _without_values(error.code) or str(error)


def card_name(card: Card) -> str:
    """As a player says it: "queen of hearts"."""
    names = [
        pgettext("a card", "ace of %(suit)s"),
        pgettext("a card", "2 of %(suit)s"),
        pgettext("a card", "3 of %(suit)s"),
        pgettext("a card", "4 of %(suit)s"),
        pgettext("a card", "5 of %(suit)s"),
        pgettext("a card", "6 of %(suit)s"),
        pgettext("a card", "7 of %(suit)s"),
        pgettext("a card", "8 of %(suit)s"),
        pgettext("a card", "9 of %(suit)s"),
        pgettext("a card", "10 of %(suit)s"),
        pgettext("a card", "jack of %(suit)s"),
        pgettext("a card", "queen of %(suit)s"),
        pgettext("a card", "king of %(suit)s"),
    ]
    suits = [
        pgettext("a suit", "clubs"),
        pgettext("a suit", "diamonds"),
        pgettext("a suit", "hearts"),
        pgettext("a suit", "spades"),
    ]
    return names[card.rank - 1] % {"suit": suits[card.suit]}


def _without_values(code: str) -> str | None:
    sentences: dict[str, str] = {
        Reason.SAME_PILE: _("That card is already there."),
        Reason.ONE_CARD_ONLY: _("Only one card at a time can go there."),
        Reason.FOUNDATION_IS_FINAL: _("A card that is home stays home."),
        Reason.NOTHING_TO_UNDO: _("There is nothing to undo."),
        Reason.NOTHING_TO_REDO: _("There is nothing to redo."),
        Reason.ALREADY_WON: _("The game is already won."),
    }
    return sentences.get(code)


def _with_values(error: EngineError) -> str | None:
    sentence = None
    match error.code, error.values:
        case Reason.EMPTY_SOURCE, {"number": str()}:
            sentence = _("Column %(number)s is empty.")
        case Reason.EMPTY_SOURCE, {"letter": str()}:
            sentence = _("Free cell %(letter)s is empty.")
        case Reason.NO_SUCH_CELL, {"letter": str()}:
            sentence = _("This game has no free cell %(letter)s.")
        case Reason.CELL_OCCUPIED, {"letter": str()}:
            sentence = _("Free cell %(letter)s is taken.")
        case Reason.FOUNDATION_ORDER, {"card": Card(), "needed": Card()}:
            # Translators: Both are cards' names, such as "queen of hearts", without an article.
            sentence = _("The %(card)s cannot go home before the %(needed)s.")
        case Reason.DOES_NOT_FIT, {"card": Card(), "under": Card()}:
            # Translators: Both are cards' names, such as "queen of hearts", without an article.
            sentence = _(
                "The %(card)s does not go on the %(under)s: "
                "columns build down in alternating colours."
            )
        case Reason.NOT_A_RUN, {"count": count}:
            sentence = ngettext(
                "That %(count)s card is not a run: a run goes down in alternating colours.",
                "Those %(count)s cards are not a run: a run goes down in alternating colours.",
                count,
            )
        case Reason.RUN_TOO_LONG, {"count": count, "limit": int()}:
            sentence = ngettext(
                "That run has %(count)s card; there is room to move %(limit)s.",
                "That run has %(count)s cards; there is room to move %(limit)s.",
                count,
            )
    names = {key: card_name(each) for key, each in error.values.items() if isinstance(each, Card)}
    return sentence and sentence % (error.values | names)


def _unreadable(error: EngineError) -> str | None:
    """Text or a number that stands for nothing in the game."""
    match error.code, error.values:
        case NoSuchDealError.code, _values:
            return _("Deals are numbered from 1 to 8,589,934,591.")
        case NotationError.code, {"card": text}:
            return _(
                "%(text)s is not a card. Write a rank (%(ranks)s) and a suit (%(suits)s), like TD."
            ) % {"text": repr(text), "ranks": RANKS, "suits": SUITS}
        case NotationError.code, {"move": text}:
            return _(
                "%(text)s is not a move. Write where from and where to, like 3a or 26v4: "
                "columns are 1-8, cells a-d and home is h."
            ) % {"text": repr(text)}
        case NotationError.code, {"position": text}:
            return _("%(text)s is not a stored position.") % {"text": repr(text)}
    return None
