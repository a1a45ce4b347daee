"""What signing in, an export and a deletion need of puzzles. Mistakes follow their games."""

from typing import Any

from accounts.models import User
from common.downloads import in_batches
from games.learning.models import Attempt, Dig, Puzzle, PuzzleRating, Rush


def move_puzzles(guest: User, user: User) -> None:
    """Where both have answered a puzzle or have a rating, the account's stands."""
    guests, accounts = (Attempt.objects.filter(player=player) for player in (guest, user))
    accounts.filter(solved=None, puzzle__in=guests.values("puzzle")).delete()
    guests.filter(puzzle__in=accounts.values("puzzle")).delete()
    guests.update(player=user)
    Rush.objects.filter(player=guest).update(player=user)
    rating = PuzzleRating.objects.filter(player=guest)
    if PuzzleRating.objects.filter(player=user).exists():
        rating.delete()
    else:
        rating.update(player=user)


def export_puzzles(user: User) -> dict[str, Any]:
    rating = PuzzleRating.objects.filter(player=user).first()
    attempts = Attempt.objects.filter(player=user)
    rushes = Rush.objects.filter(player=user)
    return {
        "puzzle_rating": rating and round(rating.rating),
        "puzzle_attempts": in_batches(
            # A running rush keeps its puzzle's id to itself.
            attempts.exclude(solved=None).values(
                "puzzle", "at", "solved", "moves", "rating_change"
            ),
            by="at",
        ),
        "puzzle_rushes": in_batches(rushes.values("ends_at", "score", "results"), by="ends_at"),
    }


def forget_puzzles(user: User) -> None:
    Dig.objects.filter(game__player=user).delete()
    Puzzle.objects.mistakes_of(user).delete()
    for model in (Attempt, PuzzleRating, Rush):
        model.objects.filter(player=user).delete()
