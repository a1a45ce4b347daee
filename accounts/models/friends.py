from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least

from accounts.models.users import User


class Friendship(models.Model):
    """A request until it is accepted. A pair has one row, whoever asked."""

    asker = models.ForeignKey(User, models.CASCADE, related_name="friendships_asked")
    asked = models.ForeignKey(User, models.CASCADE, related_name="friendships_offered")
    accepted = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("asker", "asked"), Greatest("asker", "asked"), name="one_friendship_a_pair"
            ),
            models.CheckConstraint(condition=~Q(asker=F("asked")), name="not_own_friend"),
        ]

    def __str__(self) -> str:
        return f"{self.asker} and {self.asked}"


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks_made")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocks_received")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="not_self_blocked"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
