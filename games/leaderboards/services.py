"""Counting games on the boards. Each write first locks its player, so they take turns."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from accounts.locks import lock_players, lock_results
from accounts.models import User
from common.errors import TooFastError, UnavailableError
from games import engine, solver
from games.analysis import pool
from games.analysis.facts import facts_of
from games.analysis.models import DealFacts
from games.leaderboards.models import Measure, Score, UnjudgedDeal, Win
from games.leaderboards.tally import COUNTED_FIELDS, Tally
from games.races.models import Rating
from games.records.models import Game, Status

JUDGED_AT_ONCE = 50


@transaction.atomic
def count_on_the_boards(game: Game) -> None:
    """Add a game that has just ended, without reading the player's earlier ones.

    If it is not their next (it ended out of order, or was counted before), all are counted afresh.
    """
    (player,) = lock_players(game.player_id)
    if player.is_guest and not player.games.contains(game):
        return None  # Signing in has just taken it to an account.
    was_given_up = game.status == Status.ABANDONED and game.version > 0
    # The impossible deals of the first million are known, and need no solver.
    if was_given_up and game.deal and game.deal not in engine.XP_DEALS:
        UnjudgedDeal.objects.bulk_create([UnjudgedDeal(game.deal)], ignore_conflicts=True)
    if game.offline:
        return None  # `Statistics` counts these, in whatever order they come.

    stored = {score.board: score for score in _tallied_scores(player)}
    tally = Tally(player, scores=dict(stored))
    if not tally.is_next(game):
        return recount(player_id=player.pk)
    if was_given_up:
        tally.impossible = _proved_impossible([game.deal])
    elif (game.deal or 0) in engine.CLASSIC_DEALS:
        wins = Win.objects.filter(player=player, deal=game.deal)
        tally.completed = set(wins.values_list("deal", flat=True))
    tally.add(game)
    Win.objects.bulk_create(tally.new_wins)
    current = tally.current_scores()
    if ended := stored.keys() - {score.board for score in current}:
        _tallied_scores(player).filter(board__in=ended).delete()
    return _save(current)


@transaction.atomic
def recount(*, player_id: int) -> None:
    """Rebuild a player's rows from their games. Call it after changing one that has ended."""
    (player,) = lock_players(player_id)
    games = player.games.exclude(status=Status.PLAYING)
    tally = Tally(player, impossible=_proved_impossible(games.values("deal")))
    for game in games.only(*COUNTED_FIELDS).order_by("ended_at", "pk").iterator():
        tally.add(game)
    Win.objects.filter(player=player).delete()
    Win.objects.bulk_create(tally.new_wins, batch_size=1000)
    _tallied_scores(player).delete()
    _save(tally.current_scores())


def recount_both(guest: User, user: User) -> None:
    """The guest first, whose rows still name the games that are now the account's."""
    recount(player_id=guest.pk)
    recount(player_id=user.pk)


@transaction.atomic
def relist(*, player_id: int) -> None:
    """Put a player on every board or take them off, as `User.is_ranked` now says."""
    (player,) = lock_players(player_id)
    lock_results()  # For their row on the rating board.
    for model in (Win, Score):
        model.objects.filter(player=player).exclude(listed=player.is_ranked).update(
            listed=player.is_ranked
        )


def copy_ratings(ratings: Iterable[Rating]) -> None:
    """Onto the rating board. The caller holds `lock_results`, and has read their players since."""
    shown, provisional = [], []
    for rating in ratings:
        if rating.is_provisional or rating.last_race_at is None:
            provisional.append(rating.pk)
            continue
        figures = {"value": rating.shown, "achieved_at": rating.last_race_at}
        listed = rating.player.is_ranked
        shown.append(Score(board=Measure.RATING, player_id=rating.pk, listed=listed, **figures))
    Score.objects.filter(board=Measure.RATING, player__in=provisional).delete()
    _save(shown)


def forgive_impossible_deals() -> None:
    """Giving up counts as a loss at once, and is taken back if the deal proves impossible."""
    with suppress(TooFastError, UnavailableError):  # The solver is busy or stuck: next time.
        for waiting in UnjudgedDeal.objects.all()[:JUDGED_AT_ONCE]:
            if pool.run(solver.judge, engine.deal(waiting.deal)) is solver.Verdict.LOST:
                facts_of(waiting.deal)
                losses = Game.objects.filter(deal=waiting.deal, status=Status.ABANDONED)
                for player_id in set(losses.values_list("player", flat=True)):
                    recount(player_id=player_id)
            waiting.delete()


def _proved_impossible(deals: Iterable[object]) -> set[int]:
    lost = DealFacts.objects.filter(deal__in=deals, verdict=solver.Verdict.LOST.value)
    return set(lost.values_list("deal", flat=True))


def _tallied_scores(player: User) -> QuerySet[Score]:
    return Score.objects.filter(player=player).exclude(board=Measure.RATING)


def _save(scores: list[Score]) -> None:
    for score in scores:
        score.pk = None  # So that old and new rows go in one statement.
    Score.objects.bulk_create(
        scores,
        update_conflicts=True,
        unique_fields=["player", "board"],
        update_fields=["value", "achieved_at", "game", "listed"],
    )
