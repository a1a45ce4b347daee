"""A rush: ever harder puzzles for three minutes by the server's clock, or until three misses."""

import random
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.locks import lock_players
from accounts.models import User
from common.errors import ConflictError
from games.learning.judging import judge_answer
from games.learning.models import RUSH_LENGTH, RUSH_MISSES, Attempt, Kind, Puzzle, Rush
from games.learning.services.answering import record_answer
from games.learning.services.choosing import AMONG_NEAREST, PUZZLES, nearest, note_shown, open_to
from games.learning.services.stock import stock_up

RUSHES = Limit("new rushes", "120/hour", gettext_lazy("Too many new rushes."))
MOST_PUZZLES = 200

_FIRST_RATING, _STEP = 750, 35
_KINDS = [Kind.SAVE, Kind.SAVE, Kind.FINISH]


def latest_rush(player: User) -> Rush | None:
    return Rush.objects.filter(player=player).order_by("-ends_at").first()


def start_rush(*, player: User) -> tuple[Rush, bool]:
    """The running one, or else a new one; and whether it is new."""
    stock_up()
    with transaction.atomic():
        lock_players(player.pk)
        if (rush := latest_rush(player)) and rush.is_running:
            return rush, False
        RUSHES.hit(player.pk)
        now = timezone.now()
        rush = Rush(player=player, achieved_at=now, ends_at=now + RUSH_LENGTH)
        _show_another(rush)
        rush.save()
    return rush, True


def answer_in_rush(*, player: User, number: int, moves: Sequence[str]) -> Rush:
    """`number` counts from 1, so an answer that is sent twice cannot land on the next puzzle."""
    PUZZLES.hit(player.pk)
    rush = _running(player)
    if number != len(rush.puzzles):
        raise _stale()
    puzzle = Puzzle.objects.get(pk=rush.puzzles[-1])
    judgement = judge_answer(puzzle, moves)
    with transaction.atomic():
        lock_players(player.pk)
        if (locked := _running(player)) != rush or locked.puzzles != rush.puzzles:
            raise _stale()
        record_answer(player=player, puzzle=puzzle, judgement=judgement, rated=False)
        rush.results.append(judgement.solved)
        if judgement.solved:
            rush.score, rush.achieved_at = rush.score + 1, timezone.now()
        if rush.results.count(False) == RUSH_MISSES or len(rush.results) == MOST_PUZZLES:
            rush.ends_at = timezone.now()
        else:
            _show_another(rush)
        rush.save()
    return rush


@transaction.atomic
def stop_rush(*, player: User) -> None:
    lock_players(player.pk)
    now = timezone.now()
    Rush.objects.filter(player=player, ends_at__gt=now).update(ends_at=now)


def _show_another(rush: Rush) -> None:
    """Every rush climbs alike. So a player who has seen all that fit gets an old one."""
    count = len(rush.puzzles)
    rating, kind = _FIRST_RATING + _STEP * count, _KINDS[count % len(_KINDS)]
    near = nearest(open_to(rush.player).filter(kind=kind).exclude(pk__in=rush.puzzles), rating, 60)
    attempts = Attempt.objects.filter(player=rush.player, puzzle__in=near)
    seen = set(attempts.values_list("puzzle", flat=True))
    unseen = [pk for pk in near if pk not in seen]
    puzzle = Puzzle.objects.get(pk=random.choice(unseen[:AMONG_NEAREST] or near))
    note_shown(rush.player, puzzle)
    rush.puzzles.append(puzzle.pk)


def _running(player: User) -> Rush:
    rush = latest_rush(player)
    if rush is None or not rush.is_running:
        raise ConflictError("rush_over", _("You have no rush running."))
    return rush


def _stale() -> ConflictError:
    return ConflictError("stale", _("That is not the puzzle that this rush is at."))
