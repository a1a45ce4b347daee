"""Rows that nobody will miss. Only this package knows every app that might refer to a guest."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import IntegrityError
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete
from django.utils import timezone

from accounts.models import User

EMPTY_GUEST_AGE = timedelta(days=7)
ROWS_A_TURN = 500


def delete_expired_sessions() -> None:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while keys := list(expired.values_list("pk", flat=True)[:ROWS_A_TURN]):
        Session.objects.filter(pk__in=keys).delete()


def delete_empty_guests() -> None:
    """Most are left over from signing in, which takes a guest's games to the account."""
    while ids := list(_empty_guests().values_list("pk", flat=True)[:ROWS_A_TURN]):
        with suppress(IntegrityError):  # One has just begun to play, and is not empty next time.
            _empty_guests().filter(pk__in=ids).delete()


def _empty_guests() -> QuerySet[User]:
    guests = User.objects.filter(is_guest=True, date_joined__lt=timezone.now() - EMPTY_GUEST_AGE)
    for relation in get_candidate_relations_to_delete(User._meta):
        key = relation.remote_field
        assert key is not None
        referring = key.model._base_manager.filter(**{key.name: OuterRef("pk")})
        guests = guests.exclude(Exists(referring))
    return guests
