"""Keeping the derived rows true. Each write first locks its player, so they take turns."""

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from accounts.models import User
from games.engine import XP_DEALS
from games.leaderboards.models import Career, Measure, Score, UnjudgedDeal, Win
from games.leaderboards.services.tallying import Tally, outcomes
from games.races.models import Rating
from games.records.models import Game, GameQuerySet, Status


@transaction.atomic
def record(*, game: Game) -> None:
    """Add a game that has just ended, without reading the player's earlier ones.

    If it is not simply their next game (it ended out of order, or a crash lost an earlier one),
    everything is counted afresh.
    """
    player = _lock(game.player_id)
    if game.deal and _may_be_impossible(game):
        UnjudgedDeal.objects.bulk_create([UnjudgedDeal(game.deal)], ignore_conflicts=True)
    career = Career.objects.filter(player=player).first() or Career(player=player)
    ended = _ended_games(player)
    found = ended.aggregate(
        total=Count("*"), since=Count("pk", filter=Q(ended_at__gte=game.ended_at))
    )
    if found["total"] == career.games_seen:
        return
    if found != {"total": career.games_seen + 1, "since": 1}:
        repair(player_id=player.pk)
        return
    tally = Tally(
        career,
        player.is_ranked,
        scores={score.board: score for score in _tallied_scores(player.pk)},
        completed=set(
            Win.objects.filter(player=player, deal=game.deal).values_list("deal", flat=True)
        ),
    )
    _store(tally, ended.filter(pk=game.pk))


@transaction.atomic
def repair(*, player_id: int) -> None:
    """Rebuild all of a player's rows. Call it after changing any game of theirs that has ended."""
    player = _lock(player_id)
    Win.objects.filter(player=player).delete()
    # Games that a guest has just brought along still have rows in the guest's name.
    Win.objects.filter(game__player=player).delete()
    _store(Tally(Career(player=player), player.is_ranked), _ended_games(player))
    _copy_rating(player)


@transaction.atomic
def follow_rating(*, player_id: int) -> None:
    """Bring a player's place on the rating board up to date."""
    _copy_rating(_lock(player_id))


@transaction.atomic
def relist(*, player_id: int) -> None:
    """Put a player on every board or take them off, as `User.is_ranked` now says."""
    listed = _lock(player_id).is_ranked
    for model in (Win, Score):
        model.objects.filter(player=player_id, listed=not listed).update(listed=listed)


def _may_be_impossible(game: Game) -> bool:
    """The impossible deals of the first million are known, and need no solver."""
    return game.status == Status.ABANDONED and game.version > 0 and (game.deal or 0) > XP_DEALS[-1]


def _lock(player_id: int) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=player_id)


def _ended_games(player: User) -> GameQuerySet:
    return Game.objects.filter(player=player).exclude(status=Status.PLAYING)


def _store(tally: Tally, games: GameQuerySet) -> None:
    for outcome in outcomes(games):
        tally.add(outcome)
    tally.career.save()
    Win.objects.bulk_create(tally.new_wins, batch_size=1000)
    _tallied_scores(tally.career.player_id).delete()
    Score.objects.bulk_create(tally.current_scores())


def _tallied_scores(player_id: int) -> QuerySet[Score]:
    return Score.objects.filter(player=player_id).exclude(board=Measure.RATING)


def _copy_rating(player: User) -> None:
    Score.objects.filter(player=player, board=Measure.RATING).delete()
    rating = Rating.objects.established().filter(player=player).first()
    if rating and rating.last_race_at:
        Score.objects.create(
            board=Measure.RATING,
            player=player,
            listed=player.is_ranked,
            achieved_at=rating.last_race_at,
            value=rating.shown,
        )
