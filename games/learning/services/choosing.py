"""Which puzzle a player gets, and which they may look at."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.locks import lock_players
from accounts.models import User
from common.days import today
from common.errors import ConflictError, NotFoundError
from games.analysis.help import Caller, helping, refuse_if_withheld
from games.analysis.matching import Cards
from games.learning.models import (
    SHARED_KINDS,
    Attempt,
    DailyPuzzle,
    Puzzle,
    PuzzleQuerySet,
    PuzzleRating,
)
from games.learning.services.stock import ask_for_more, stock_up
from games.records.competitions import COMPETITIONS
from games.records.models import Game

PUZZLES = Limit("puzzles and answers", "1200/minute", gettext_lazy("Too many puzzles and answers."))
RUNNING_LOW = 100
SKIPS_REMEMBERED = timedelta(days=7)

AMONG_NEAREST = 12
_DAILY_RATING = 1300


def next_puzzle(*, player: User, kind: str | None = None) -> Puzzle:
    """Near the player's rating. One that they skipped comes back only when no other is left."""
    PUZZLES.hit(player.pk)
    stock_up()
    kinds = [kind] if kind else random.sample(SHARED_KINDS, len(SHARED_KINDS))
    puzzle = _unseen_near(rating_of(player).rating, player, kinds)
    if puzzle is None:
        skipped = open_to(player).filter(
            kind__in=kinds, attempts__player=player, attempts__solved=None
        )
        puzzle = skipped.order_by("attempts__at").first()
    if puzzle is None:
        raise ConflictError(
            "none_left",
            _("You have tried every puzzle of this kind. Come back later for new ones."),
        )
    note_shown(player, puzzle)
    return puzzle


def _unseen_near(rating: float, player: User, kinds: Sequence[str]) -> Puzzle | None:
    """Of the first of these kinds that has any left."""
    seen = Attempt.objects.filter(player=player, puzzle=OuterRef("pk"))
    unseen = open_to(player).filter(~Exists(seen))
    for kind in kinds:
        ids = nearest(unseen.filter(kind=kind), rating, RUNNING_LOW)
        if len(ids) < RUNNING_LOW:
            ask_for_more(kind)
        if ids:
            return Puzzle.objects.get(pk=random.choice(ids[:AMONG_NEAREST]))
    return None


def nearest(puzzles: PuzzleQuerySet, rating: float, count: int) -> list[str]:
    """Two short walks along an index, where sorting by distance would read every puzzle."""
    harder = puzzles.filter(rating__gte=rating).order_by("rating")
    easier = puzzles.filter(rating__lt=rating).order_by("-rating")
    found = [row for side in (harder, easier) for row in side.values_list("pk", "rating")[:count]]
    return [pk for pk, _rating in sorted(found, key=lambda row: abs(row[1] - rating))[:count]]


def open_to(player: User) -> PuzzleQuerySet:
    """Not today's, nor one from a deal that the player has played or that is in a competition."""
    played = Game.objects.filter(player=player, deal=OuterRef("deal"))
    harmless = ~Exists(played) & ~Q(deal__in=_withheld(player))
    shared = Puzzle.objects.filter(Q(deal=None) | harmless, kind__in=SHARED_KINDS)
    return shared.exclude(days__day=today())


def visible_puzzle(puzzle_id: str, viewer: User | None) -> Puzzle:
    """A mistake is its player's alone, and only once they have taken it as help."""
    stock_up()
    puzzle = Puzzle.objects.filter(pk=puzzle_id).select_related("game").first()
    if puzzle and puzzle.game:
        opened = Attempt.objects.filter(player=viewer, puzzle=puzzle)
        if viewer and puzzle.game.player_id == viewer.pk and opened.exists():
            refuse_if_withheld(Cards.of_game(puzzle.game), viewer)
            return puzzle
    elif puzzle:
        return puzzle
    raise _no_such_puzzle()


def open_mistake(*, caller: Caller, player: User, puzzle_id: str) -> Puzzle:
    """This is help with its deal, as the game's review is."""
    puzzle = Puzzle.objects.mistakes_of(player).filter(pk=puzzle_id).select_related("game").first()
    if puzzle is None or puzzle.game is None:
        raise _no_such_puzzle()
    with helping(caller, Cards.of_game(puzzle.game)):
        pass  # The answer was worked out when it was mined.
    note_shown(player, puzzle)
    return puzzle


def daily_puzzle() -> DailyPuzzle:
    """The first call of a day draws it: one of middling difficulty that few have seen."""
    stock_up()
    if daily := DailyPuzzle.objects.filter(day=today()).select_related("puzzle").first():
        return daily
    puzzles = Puzzle.objects.filter(kind=SHARED_KINDS[today().toordinal() % 2], deal=None)
    fitting = puzzles.alias(used=Count("days")).order_by("used", Abs(F("rating") - _DAILY_RATING))
    candidates = Puzzle.objects.filter(pk__in=list(fitting.values_list("pk", flat=True)[:100]))
    counts = {"used": Count("days", distinct=True), "seen": Count("attempts", distinct=True)}
    puzzle = candidates.alias(**counts).order_by("used", "seen", "?")[0]
    return DailyPuzzle.objects.get_or_create(day=today(), defaults={"puzzle": puzzle})[0]


def rating_of(player: User | None) -> PuzzleRating:
    """Unsaved until the player's first rated answer."""
    if player is None:
        return PuzzleRating()
    return PuzzleRating.objects.filter(player=player).first() or PuzzleRating(player=player)


@transaction.atomic
def note_shown(player: User, puzzle: Puzzle) -> None:
    lock_players(player.pk)
    attempt, is_new = Attempt.objects.get_or_create(player=player, puzzle=puzzle)
    if not is_new:
        Attempt.objects.filter(pk=attempt.pk, solved=None).update(at=timezone.now())


def forget_skipped_puzzles() -> None:
    """Which also lets a guest who only ever looked at one be deleted."""
    long_ago = timezone.now() - SKIPS_REMEMBERED
    Attempt.objects.filter(solved=None, at__lt=long_ago, puzzle__game=None).delete()


def _withheld(player: User) -> set[int]:
    return {deal for each in COMPETITIONS.values() for deal in each.deals_without_help(player)}


def _no_such_puzzle() -> NotFoundError:
    return NotFoundError("no_such_puzzle", _("There is no such puzzle."))
