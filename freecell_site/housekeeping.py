"""Rows that nobody will miss. Only this package knows every app that might refer to a guest."""

from collections.abc import Container
from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete
from django.utils import timezone

from accounts.locks import lock_players
from accounts.models import User
from games.analysis.models import Review
from games.leaderboards.models import Score
from games.records.models import Game, Kind, Status

EMPTY_GUEST_AGE = timedelta(days=7)
ROWS_A_TURN = 500


def delete_expired_sessions() -> None:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while keys := list(expired.values_list("pk", flat=True)[:ROWS_A_TURN]):
        Session.objects.filter(pk__in=keys).delete()


def delete_empty_guests() -> None:
    """Crawlers leave guests who never moved, and signing in takes a guest's games away."""
    while ids := list(_empty_guests().values_list("pk", flat=True)[:ROWS_A_TURN]):
        with suppress(IntegrityError):  # One has just begun to play, and is not empty next time.
            _delete_some_of(ids)


@transaction.atomic
def _delete_some_of(ids: list[int]) -> None:
    """Their games go first, over several turns if a crawler has left thousands."""
    lock_players(*ids)
    # A move locks only its game. The guests are judged again once none can be made.
    list(Game.objects.filter(player__in=ids, ended_at=None).select_for_update().values("pk"))
    empty = list(_empty_guests().filter(pk__in=ids).values_list("pk", flat=True))
    games = list(Game.objects.filter(player__in=empty).values_list("pk", flat=True)[:ROWS_A_TURN])
    Game.objects.filter(pk__in=games).delete()
    User.objects.filter(pk__in=empty, games=None).delete()


def _empty_guests() -> QuerySet[User]:
    """Scores and reviews follow from games. Any other row, such as help or a case, keeps one."""
    long_ago = timezone.now() - EMPTY_GUEST_AGE
    unmoved = Q(version=0, started_at__lt=long_ago, due_at=None) & (
        Q(kind=Kind.SOLO) | Q(kind=Kind.DAILY) & ~Q(status=Status.PLAYING)
    )
    games = Game.objects.filter(player=OuterRef("pk"))
    kept_games = games.filter(~unmoved | _is_needed(Game, but_by=(Score, Review)))
    guests = User.objects.filter(is_guest=True, date_joined__lt=long_ago)
    return guests.exclude(Exists(kept_games)).exclude(_is_needed(User, but_by=(Game, Score)))


def _is_needed(model: type[Model], *, but_by: Container[type[Model]]) -> Q:
    """Whether a row of any other model refers to this one."""
    needed = Q()
    for relation in get_candidate_relations_to_delete(model._meta):
        key = relation.remote_field
        assert key is not None
        if key.model not in but_by:
            needed |= Q(Exists(key.model._base_manager.filter(**{key.name: OuterRef("pk")})))
    return needed
