from datetime import datetime
from typing import Any

from django.db import models
from django.urls import reverse

from common.days import DAY, midnight, today
from games.records.models import Kind


class Daily(models.Model):
    """One day's deal, drawn in the hour before it starts, or else for its first player."""

    day = models.DateField(primary_key=True)
    deal = models.BigIntegerField()

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return f"The daily deal of {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.day])

    @property
    def ends_at(self) -> datetime:
        return midnight(self.day + DAY)

    @property
    def public_deal(self) -> int | None:
        """The only form of the number that may leave the server."""
        return self.deal if self.day < today() else None

    def game_terms(self) -> dict[str, Any]:
        """What `new_game` needs for an attempt at it."""
        return {
            "deal": self.deal,
            "kind": Kind.DAILY,
            "event": str(self.day),
            "picked": True,
            "private_until": self.ends_at,
            "secret_deal": True,
        }
