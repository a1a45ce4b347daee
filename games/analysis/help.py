"""Help from the solver: who may have it, how it is remembered, and which games it marks.

All help is given inside `helping`. A visitor has no user row, so theirs waits in the session.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, Self

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Count, Exists, F, Min, OuterRef, Q
from django.db.models.expressions import RawSQL
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit, address_of
from accounts.locks import lock_players
from accounts.models import User
from accounts.players import current_player, player_or_new_guest
from common.downloads import in_batches
from common.errors import ConflictError, ForbiddenError
from games.analysis.matching import KEYS_IN_COMMON, Cards
from games.analysis.models import Assistance, AssistanceKey
from games.analysis.turns import Asker
from games.records.competitions import COMPETITIONS, Competition, competition_of
from games.records.models import Game, GameQuerySet
from games.records.services.ending import finish_after_commit

# Refusals count too, so nobody can find a secret deal by asking about one number after another.
QUESTIONS = Limit(
    "questions to the solver", "600/minute", gettext_lazy("Too many questions to the solver.")
)
LONG_SEARCHES = Limit("long searches", "120/minute", gettext_lazy("Too many long searches."))
KEPT_IN_SESSION = 20
"""A visitor who has help on more cards becomes a guest: a session is read with every request."""

_SESSION_KEY = "assistance"


@dataclass(frozen=True)
class Caller:
    player: User | None
    request: HttpRequest

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(current_player(request), request)

    @property
    def asker(self) -> Asker:
        return Asker(address_of(self.request), self.player.pk if self.player else None)

    def count(self, limit: Limit) -> None:
        limit.hit(self.player.pk if self.player else address_of(self.request))


@contextmanager
def helping(caller: Caller, cards: Cards) -> Iterator[None]:
    """Work the answer out inside. Help that is refused, or that fails, marks nothing."""
    caller.count(QUESTIONS)
    refuse_if_withheld(cards, caller.player)
    yield
    if player := caller.player or _keep_in_session(caller.request, cards):
        record_help(player=player, cards=cards)
        session = caller.request.session
        if player.is_guest and not session.exists(session.session_key or ""):
            raise _signed_in_meanwhile()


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
    _store(player, cards, timezone.now())
    running = Game.objects.filter(player=player, ended_at=None, assisted=False)
    helped = [game.pk for game in running.only("deal", "start") if cards.match(Cards.of_game(game))]
    running.filter(pk__in=helped).update(assisted=True)


def mark_games_after_help(games: Sequence[Game]) -> None:
    """For new games on one deal."""
    given = _help_on(Cards.of_game(games[0]), [game.player_id for game in games])
    helped = {row.player_id for row in given}
    for game in games:
        game.assisted |= game.player_id in helped


def keep_visitors_help(session: SessionBase, player: User) -> None:
    entries = session.pop(_SESSION_KEY, [])
    given = {Cards(deal, layout): datetime.fromisoformat(at) for deal, layout, at in entries}
    for cards, given_at in given.items():
        with transaction.atomic():  # One each: a session of release 0.1.0 may hold 2,000.
            lock_players(player.pk)
            _store(player, cards, given_at)
    if given:
        with transaction.atomic():
            lock_players(player.pk)
            _mark_games([player], owner=player, since=min(given.values()))


def move_help(guest: User, user: User) -> None:
    """They were one person all along, so the help of each bears on the games of both."""
    guests, accounts = (Assistance.objects.filter(player=player) for player in (guest, user))
    first = guests.aggregate(at=Min("given_at", default=guest.date_joined))["at"]
    _mark_games([guest, user], owner=user, since=min(first, guest.date_joined))
    on_both = Q(deal__in=accounts.exclude(deal=None).values("deal")) | Q(
        deal=None, layout__in=accounts.filter(deal=None).values("layout")
    )
    for row in guests.filter(on_both):
        _store(user, Cards(row.deal, row.layout), row.given_at)
    guests.filter(on_both).delete()
    guests.update(player=user)
    AssistanceKey.objects.filter(player=guest).update(player=user)


def export_help(user: User) -> dict[str, Any]:
    given = Assistance.objects.filter(player=user).values("deal", "layout", "given_at")
    return {"assistance": in_batches(given, by="given_at")}


def forget_help(user: User) -> None:
    Assistance.objects.filter(player=user).delete()


def _withholding(cards: Cards, player: User | None) -> Competition | None:
    for competition in COMPETITIONS.values():
        if any(cards.match(Cards(deal)) for deal in competition.deals_without_help(player)):
            return competition
    return None


@transaction.atomic
def _keep_in_session(request: HttpRequest, cards: Cards) -> User | None:
    """Or else return the guest who is to have it.

    Other requests may have changed the session during the search, so it is read again and saved
    under a lock, and not at the end of this request.
    """
    session = request.session
    key = session.session_key
    if key:
        if not Session.objects.select_for_update().filter(pk=key).exists():
            raise _signed_in_meanwhile()
        session.clear()
        session.update(session.load())
    guest, entries = current_player(request), session.get(_SESSION_KEY, [])
    if not guest and not any(Cards(deal, layout) == cards for deal, layout, _at in entries):
        if len(entries) < KEPT_IN_SESSION:
            entry = [cards.deal, cards.layout, timezone.now().isoformat()]
            session[_SESSION_KEY] = [*entries, entry]
        else:
            guest = player_or_new_guest(request)
    session.save()
    session.modified = not key  # A new one still needs its cookie.
    return guest


def _signed_in_meanwhile() -> ConflictError:
    """The help would be recorded for someone whom this browser has just stopped being."""
    return ConflictError("changed", _("You signed in or out just now. Ask again."))


def _store(player: User, cards: Cards, given_at: datetime) -> None:
    row, is_new = Assistance.objects.get_or_create(
        player=player, deal=cards.deal, layout=cards.layout, defaults={"given_at": given_at}
    )
    if is_new:
        AssistanceKey.objects.bulk_create(
            AssistanceKey(assistance=row, player=player, key=key) for key in cards.stored_keys()
        )
    elif given_at < row.given_at:
        row.given_at = given_at
        row.save(update_fields=["given_at"])


def _help_on(cards: Cards, player_ids: Sequence[int]) -> list[Assistance]:
    """One query, which reads the help on these very cards and the few rows that may match them."""
    keys = AssistanceKey.objects.filter(player__in=player_ids, key__in=_list(cards.sought_keys()))
    likely = keys.values("assistance").alias(found=Count("*")).filter(found__gte=KEYS_IN_COMMON)
    same = Assistance.objects.filter(player__in=player_ids, deal=cards.deal, layout=cards.layout)
    rows = same.union(Assistance.objects.filter(pk__in=likely), all=True)
    return [row for row in rows if Cards(row.deal, row.layout).match(cards)]


def _list(keys: set[int]) -> RawSQL:
    """For `IN`. Some 800 separate parameters would double the cost of checking a new game."""
    text = ", ".join(map(str, keys or [0]))
    if connection.vendor == "sqlite":  # It would cache a large statement for each deal.
        return RawSQL("SELECT value FROM json_each(%s)", [f"[{text}]"])
    return RawSQL(text, [])


def _mark_games(players: list[User], *, owner: User, since: datetime) -> None:
    """Those of their recent games that had not ended when any of them had help on the cards."""
    recent = Q(ended_at=None) | Q(ended_at__gt=since)
    games = Game.objects.filter(recent, player__in=players, assisted=False)
    marked = Game.objects.filter(pk__in=_helped(games, [player.pk for player in players]))
    marked.update(assisted=True)
    # Finishing one of them again counts all of its player's games afresh.
    if ended := marked.filter(player=owner).exclude(ended_at=None).first():
        due = Game.objects.filter(pk=ended.pk)
        due.update(due_at=F("ended_at"))
        finish_after_commit(due)


def _helped(games: GameQuerySet, player_ids: list[int]) -> list[str]:
    given = Assistance.objects.filter(player__in=player_ids)
    if not given.filter(deal=None).exists():  # As for most players. It spares a query a game.
        games = games.filter(Q(deal=None) | Exists(given.filter(deal=OuterRef("deal"))))
    help_on = cache(lambda cards: _help_on(cards, player_ids))
    return [
        game.pk
        for game in games.only("deal", "start", "ended_at")
        if any(
            not game.ended_at or row.given_at < game.ended_at
            for row in help_on(Cards.of_game(game))
        )
    ]
