from datetime import datetime

from django.db import models

from accounts.models import User

# openskill's own defaults, and the scale on which players see them.
START_MU, START_SIGMA = 25.0, 25.0 / 3
START_SHOWN, POINTS_PER_MU = 1500, 40
PROVISIONAL_RACES = 10


class Rating(models.Model):
    """Derived from the places in rated races: `freecell rebuild_ratings` makes it again."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField(default=START_MU)
    sigma = models.FloatField(default=START_SIGMA)
    shown = models.IntegerField(default=START_SHOWN)
    races = models.PositiveIntegerField(default=0)
    last_race_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.shown}{'?' if self.is_provisional else ''}"

    @property
    def is_provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES

    def become(self, mu: float, sigma: float, races: int, last_race_at: datetime | None) -> None:
        self.mu, self.sigma, self.races, self.last_race_at = mu, sigma, races, last_race_at
        self.shown = round(START_SHOWN + (mu - START_MU) * POINTS_PER_MU)
