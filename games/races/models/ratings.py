from datetime import datetime

from django.db import models

from accounts.models import User

# A newcomer's strength and how far out that may be, in rating points.
START_MU, START_SIGMA = 1500, 200
PROVISIONAL_RACES = 10


class Rating(models.Model):
    """Derived from the places in rated races: `freecell rebuild_ratings` makes it again."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField(default=START_MU)
    sigma = models.FloatField(default=START_SIGMA)
    shown = models.IntegerField(default=START_MU)
    races = models.PositiveIntegerField(default=0)
    last_race_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.shown}{'?' if self.is_provisional else ''}"

    @property
    def is_provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES

    def become(self, mu: float, sigma: float, races: int, last_race_at: datetime | None) -> None:
        self.mu, self.sigma, self.races, self.last_race_at = mu, sigma, races, last_race_at
        self.shown = round(mu)
