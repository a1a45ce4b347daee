"""Help from the solver: who may have it, what it is help with, and which games it marks.

All help is given inside `helping`. A visitor has no user row, so theirs waits in the session.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import pairwise, permutations
from typing import Any, Self

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import F, Q, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest
from django.utils import timezone

from accounts.limits import Limit, address_of
from accounts.locks import lock_players
from accounts.models import User
from accounts.players import current_player
from common.errors import ForbiddenError
from games import engine
from games.analysis.models import Assistance
from games.engine import SUITS, Card, Position
from games.records.competitions import COMPETITIONS, Competition, competition_of
from games.records.models import Game, GameQuerySet
from games.records.services.ending import finish_after_commit

# Refusals count too, so nobody can find a secret deal by asking about one number after another.
QUESTIONS = Limit("questions to the solver", "600/minute")
LONG_SEARCHES = Limit("long searches", "120/minute")
RECENT_LAYOUTS = 200
"""A new game is compared with this many of its player's unnumbered layouts, newest first."""
MAX_IN_SESSION = 2000

_SESSION_KEY = "assistance"
# Either test passes by chance less than once in a million comparisons.
_ENOUGH_IN_COMMON, _ENOUGH_IF_ALL_MATCH = 10, 5
_RED = [Card.of(1, suit).is_red for suit in range(len(SUITS))]
_SUIT_SWAPS = [
    swap
    for swap in permutations(range(len(SUITS)))
    if [_RED[suit] for suit in swap] in (_RED, [not red for red in _RED])
]
"""The eight renamings of the suits under which a game plays the same."""


@dataclass(frozen=True)
class Cards:
    """What help is given on: a numbered deal, or a layout whose number is not known."""

    deal: int | None
    layout: str = ""
    """An encoded position, only where there is no number."""

    @classmethod
    def of(cls, deal: int | None, start: Position) -> Self:
        return cls(deal) if deal else cls(None, start.encode())

    @classmethod
    def of_game(cls, game: Game) -> Self:
        return cls(game.deal) if game.deal else cls(None, game.start)

    def match(self, other: "Cards") -> bool:
        """Whether help on one is help on the other, however it has been played or disguised."""
        if bool(self.deal) == bool(other.deal):
            return self == other
        if not other.deal:
            return other.match(self)
        needed = min(_ENOUGH_IN_COMMON, max(len(self.links), _ENOUGH_IF_ALL_MATCH))
        return any(len(self.links & dealt) >= needed for dealt in _disguises(other.deal))

    @cached_property
    def links(self) -> frozenset[tuple[int, int]]:
        """Each card that lies on one that it does not build on, and so was dealt there.

        Links survive play and the reordering of columns. Unrelated deals share fewer than one.
        """
        position = engine.deal(self.deal) if self.deal else Position.decode(self.layout)
        pairs = (pair for column in position.columns for pair in pairwise(column))
        return frozenset((under, over) for under, over in pairs if not over.builds_on(under))


@dataclass(frozen=True)
class Caller:
    player: User | None
    session: SessionBase
    address: str

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(current_player(request), request.session, address_of(request))

    def count(self, limit: Limit) -> None:
        limit.hit(self.player.pk if self.player else self.address)


@contextmanager
def helping(caller: Caller, cards: Cards) -> Iterator[None]:
    """Work the answer out inside. Help that is refused, or that fails, marks nothing."""
    caller.count(QUESTIONS)
    refuse_if_withheld(cards, caller.player)
    yield
    if caller.player:
        record_help(player=caller.player, cards=cards)
        return
    entries = caller.session.get(_SESSION_KEY, [])
    if not any(Cards(deal, layout) == cards for deal, layout, _ in entries):
        entry = [cards.deal, cards.layout, timezone.now().isoformat()]
        caller.session[_SESSION_KEY] = [*entries, entry][-MAX_IN_SESSION:]


def refuse_if_withheld(cards: Cards, player: User | None) -> None:
    if competition := _withholding(cards, player):
        raise ForbiddenError("help_withheld", competition.why_no_help)


def refuse_in_competition(game: Game) -> None:
    if not competition_of(game).may_have_help(game):
        raise ForbiddenError("help_withheld", Competition.why_no_help)


def may_be_named(deal: int, player: User | None) -> bool:
    """Whether a pasted layout's number can be given without giving away a secret one."""
    hiding = Game.objects.filter(deal=deal, secret_deal=True, private_until__gt=timezone.now())
    return not hiding.exists() and not _withholding(Cards(deal), player)


@transaction.atomic
def record_help(*, player: User, cards: Cards) -> None:
    """Call it before the help is sent. Dealing takes the same lock, so no game slips between."""
    lock_players(player.pk)
    given, _ = Assistance.objects.get_or_create(player=player, deal=cards.deal, layout=cards.layout)
    running = Game.objects.filter(player=player, ended_at=None)
    running.filter(pk__in=_helped(running, [given])).update(assisted=True)


def mark_games_after_help(games: Sequence[Game]) -> None:
    """For new games on one deal."""
    cards, players = Cards.of_game(games[0]), [game.player_id for game in games]
    rows = Assistance.objects.filter(Q(deal=cards.deal) | Q(deal=None), player__in=players)
    order = (F("deal").asc(nulls_last=True), "-given_at")
    recent = rows.alias(nth=Window(RowNumber(), "player", order)).filter(nth__lte=RECENT_LAYOUTS)
    helped = {row.player_id for row in recent if Cards(row.deal, row.layout).match(cards)}
    for game in games:
        game.assisted |= game.player_id in helped


def keep_visitors_help(session: SessionBase, player: User) -> None:
    if entries := session.pop(_SESSION_KEY, None):
        rows = [
            Assistance(deal=deal, layout=layout, given_at=datetime.fromisoformat(given_at))
            for deal, layout, given_at in entries
        ]
        with transaction.atomic():
            lock_players(player.pk)
            _merge(rows, player, players=[player], since=rows[0].given_at)


def move_help(guest: User, user: User) -> None:
    """They were one person all along, so the help of each bears on the games of both."""
    rows = list(Assistance.objects.filter(player=guest))
    _merge(rows, user, players=[guest, user], since=guest.date_joined)
    forget_help(guest)


def export_help(user: User) -> dict[str, Any]:
    given = Assistance.objects.filter(player=user).order_by("given_at")
    return {"assistance": list(given.values("deal", "layout", "given_at"))}


def forget_help(user: User) -> None:
    Assistance.objects.filter(player=user).delete()


def _withholding(cards: Cards, player: User | None) -> Competition | None:
    for competition in COMPETITIONS.values():
        if any(cards.match(Cards(deal)) for deal in competition.deals_without_help(player)):
            return competition
    return None


def _merge(rows: list[Assistance], owner: User, *, players: list[User], since: datetime) -> None:
    copies = [
        Assistance(player=owner, deal=row.deal, layout=row.layout, given_at=row.given_at)
        for row in rows
    ]
    Assistance.objects.bulk_create(copies, ignore_conflicts=True)
    games = Game.objects.filter(Q(ended_at=None) | Q(ended_at__gt=since), player__in=players)
    owned = Assistance.objects.filter(player=owner)
    layouts = owned.filter(deal=None).order_by("-given_at")[:RECENT_LAYOUTS]
    known = [*rows, *owned.filter(deal__in=games.values("deal")), *layouts]
    marked = Game.objects.filter(pk__in=_helped(games, known))
    marked.update(assisted=True)
    # Finishing one of them again counts all of its player's games afresh.
    if ended := marked.filter(player=owner).exclude(ended_at=None).first():
        due = Game.objects.filter(pk=ended.pk)
        due.update(due_at=F("ended_at"))
        finish_after_commit(due)


def _helped(games: GameQuerySet, rows: Iterable[Assistance]) -> list[str]:
    """The ids of the unmarked games that had not ended when help on their cards was given."""
    by_deal: dict[int | None, list[tuple[Cards, datetime]]] = {None: []}
    for row in rows:
        by_deal.setdefault(row.deal, []).append((Cards(row.deal, row.layout), row.given_at))
    everything = [each for given in by_deal.values() for each in given]

    def had_help(game: Game) -> bool:
        played = Cards.of_game(game)
        given = [*by_deal.get(game.deal, ()), *by_deal[None]] if game.deal else everything
        in_time = (cards for cards, at in given if not game.ended_at or at < game.ended_at)
        return any(cards.match(played) for cards in in_time)

    unmarked = games.filter(assisted=False).only("deal", "start", "ended_at")
    return [game.pk for game in unmarked if had_help(game)]


@lru_cache(maxsize=512)
def _disguises(deal: int) -> list[frozenset[tuple[int, int]]]:
    def renamed(card: int, swap: tuple[int, ...]) -> int:
        return card - card % len(SUITS) + swap[card % len(SUITS)]

    links = Cards(deal).links
    return [
        frozenset((renamed(under, swap), renamed(over, swap)) for under, over in links)
        for swap in _SUIT_SWAPS
    ]
