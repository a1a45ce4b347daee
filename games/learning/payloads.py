"""Puzzles as JSON. Only `result_json` reads a proof."""

from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, Subquery
from django.utils import timezone

from accounts.models import User
from games.engine import Position
from games.learning.judging import Judgement, judge_answer
from games.learning.models import RUSH_MISSES, Attempt, DailyPuzzle, Puzzle, Rush
from games.learning.services.choosing import rating_of
from games.records.models import MILLISECOND
from games.records.payloads import position_json

_COUNTS = {"tried": Count("solved"), "solves": Count("pk", filter=Q(solved=True))}


def task_json(puzzle: Puzzle) -> dict[str, Any]:
    position = position_json(Position.decode(puzzle.position))
    return {"kind": puzzle.kind, **position, "goal": puzzle.goal}


def puzzle_json(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "id": puzzle.pk,
        **task_json(puzzle),
        "rating": None if puzzle.game_id else round(puzzle.rating),
        "game": puzzle.game_id,
    }


def puzzle_as_left_json(puzzle: Puzzle, viewer: User | None) -> dict[str, Any]:
    """With the viewer's own answer, if they have given one."""
    attempt = viewer and puzzle.attempts.filter(player=viewer).exclude(solved=None).first()
    result = attempt and result_json(attempt, judge_answer(puzzle, attempt.moves.split()), True)
    return {**puzzle_json(puzzle), "result": result}


def result_json(attempt: Attempt, judgement: Judgement, is_first: bool) -> dict[str, Any]:
    positions, line = judgement.refutation or (0, [])
    return {
        "solved": judgement.solved,
        "answers": list(attempt.puzzle.proof["answers"]),
        "moves": judgement.moves,
        "line": judgement.line,
        "refutation": {"positions": positions, "line": line} if line else None,
        "first": is_first,
        "rating": round(rating_of(attempt.player).rating),
        "rating_change": attempt.rating_change if is_first else None,
    }


def daily_json(daily: DailyPuzzle, viewer: User | None) -> dict[str, Any]:
    counts = daily.puzzle.attempts.aggregate(**_COUNTS)
    return {**puzzle_as_left_json(daily.puzzle, viewer), "day": daily.day, **counts}


def progress_json(player: User | None) -> dict[str, Any]:
    player_id = player.pk if player else 0
    rated = Attempt.objects.filter(player=player_id, rating_change__isnull=False)
    recent = rated.order_by("-at").values("puzzle", "solved", "rating_change")[:10]
    return {
        "rating": round(rating_of(player).rating),
        **rated.aggregate(**_COUNTS),
        "recent": list(recent),
        **Rush.objects.filter(player=player_id).aggregate(best_rush=Max("score")),
    }


def mistakes_json(player: User | None) -> list[dict[str, Any]]:
    """No cards: seeing them is help."""
    if player is None:
        return []
    own = Attempt.objects.filter(player=player, puzzle=OuterRef("pk"))
    mistakes = Puzzle.objects.mistakes_of(player).order_by("-game__ended_at")
    rows = mistakes.annotate(
        ended_at=F("game__ended_at"), opened=Exists(own), solved=Subquery(own.values("solved"))
    )
    return [dict(row) for row in rows.values("id", "game", "deal", "ended_at", "opened", "solved")]


def rush_json(rush: Rush) -> dict[str, Any]:
    """While it runs it names no puzzle, whose answer a second browser could then ask for."""
    left = max(0, (rush.ends_at - timezone.now()) // MILLISECOND)
    return {
        "id": rush.pk,
        "remaining_ms": left,
        "score": rush.score,
        "misses_left": RUSH_MISSES - rush.results.count(False),
        "results": rush.results,
        "number": len(rush.puzzles),
        "puzzle": task_json(Puzzle.objects.get(pk=rush.puzzles[-1])) if left else None,
        "puzzles": [] if rush.is_running else rush.puzzles[: len(rush.results)],
    }
