"""Answers, and the ratings that they move. Only a player's first answer to a puzzle counts."""

import math

from django.db import transaction
from django.utils import timezone
from openskill.models import BradleyTerryFull

from accounts.locks import lock_players
from accounts.models import User
from games.learning.judging import Judgement
from games.learning.models import SHARED_KINDS, Attempt, Puzzle
from games.learning.services.choosing import rating_of

# Elo's scale, as for races: a player 400 points above a puzzle solves it ten times in eleven.
_MODEL = BradleyTerryFull(beta=400 / math.log(10) / math.sqrt(2), tau=10)


@transaction.atomic
def record_answer(*, player: User, puzzle: Puzzle, judgement: Judgement, rated: bool) -> bool:
    """Whether it was the first."""
    lock_players(player.pk)
    attempt, _ = Attempt.objects.get_or_create(player=player, puzzle=puzzle)
    if attempt.solved is not None:
        return False
    attempt.solved, attempt.moves = judgement.solved, " ".join(judgement.moves)
    attempt.at = timezone.now()
    if rated and puzzle.kind in SHARED_KINDS:
        attempt.rating_change = _rate(player, puzzle, judgement.solved)
    attempt.save()
    return True


def _rate(player: User, puzzle: Puzzle, solved: bool) -> int:
    """A duel between the two. Anyone can make guests, so theirs leave the puzzle's rating alone."""
    puzzle.refresh_from_db(from_queryset=Puzzle.objects.select_for_update(no_key=True))
    own = rating_of(player)
    before = round(own.rating)
    teams = [[_MODEL.rating(mu=each.rating, sigma=each.sigma)] for each in (own, puzzle)]
    (mine,), (its,) = _MODEL.rate(teams, scores=[float(solved), float(not solved)])
    own.rating, own.sigma = mine.mu, mine.sigma
    own.save()
    if player.is_ranked:
        puzzle.rating, puzzle.sigma = its.mu, its.sigma
        puzzle.save(update_fields=["rating", "sigma"])
    return round(own.rating) - before
