from typing import ClassVar, Self

from django.db import models
from django.utils import timezone

from accounts.models.users import User


class PresenceQuerySet(models.QuerySet["Presence"]):
    def live(self) -> Self:
        return self.filter(expires_at__gt=timezone.now())


class Presence(models.Model):
    """An open socket. Its process keeps renewing the row, so a killed one's rows run out."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="presences")
    place = models.CharField(max_length=40, db_index=True)
    expires_at = models.DateTimeField()

    objects: ClassVar[PresenceQuerySet] = PresenceQuerySet.as_manager()  # type: ignore[assignment]

    def __str__(self) -> str:
        return f"{self.user or 'A visitor'} at {self.place}"
