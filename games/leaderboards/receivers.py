import threading
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_signed_in
from games.analysis.signals import Embargo, embargoes_requested, results_marked
from games.leaderboards import services
from games.leaderboards.models import Daily
from games.leaderboards.periods import today
from games.races.models import Rating
from games.records.models import Game
from games.records.signals import game_dealing, game_ended

_DECIDE_RANKING = frozenset({"is_active", "is_guest", "is_barred"})


@receiver(game_ended)
def record_the_result(game: Game, **kwargs: Any) -> None:
    services.record(game=game)


@receiver(post_save, sender=User)
def follow_the_player(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or update_fields & _DECIDE_RANKING):
        services.relist(player_id=instance.pk)


class _ChangedRatings(threading.local):
    """Rating old races again saves one rating many times, and it is copied once."""

    def __init__(self) -> None:
        self.player_ids: set[int] = set()

    def copy(self) -> None:
        while self.player_ids:
            # An id left over from a transaction that was rolled back may name nobody.
            with suppress(User.DoesNotExist):
                services.follow_rating(player_id=self.player_ids.pop())


_changed_ratings = _ChangedRatings()


@receiver(post_save, sender=Rating)
def follow_the_rating(instance: Rating, **kwargs: Any) -> None:
    # After the commit: locking players while their ratings are locked could deadlock.
    _changed_ratings.player_ids.add(instance.player_id)
    transaction.on_commit(_changed_ratings.copy, robust=True)


@receiver(guest_signed_in)
def count_the_guests_games(guest: User, user: User, **kwargs: Any) -> None:
    services.move_dailies(guest=guest, user=user)
    services.repair(player_id=guest.pk)
    services.repair(player_id=user.pk)


@receiver(results_marked)
def drop_wins_now_known_as_assisted(player_id: int, **kwargs: Any) -> None:
    services.repair(player_id=player_id)


@receiver(game_dealing)
def keep_todays_deal_private(game: Game, **kwargs: Any) -> None:
    services.hide_if_todays_deal(game=game)


@receiver(embargoes_requested)
def refuse_help_with_todays_deal(**kwargs: Any) -> list[Embargo]:
    reason = "Nobody gets help with today’s daily deal until the day is over."
    return [Embargo(daily.deal, reason) for daily in Daily.objects.filter(day=today())]
