from typing import Any

from django.db import models
from django.utils import timezone

DEFAULT_NAME = "FreeCell"


class SignUp(models.TextChoices):
    OPEN = "open", "Open to everyone"
    INVITE = "invite", "By invitation link"
    CLOSED = "closed", "Closed"


class Site(models.Model):
    """At most one row. Read it with `current_site()`."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=40, default=DEFAULT_NAME)
    logo = models.BinaryField(blank=True, default=b"")
    """A PNG that the site has drawn itself, from what was uploaded."""
    contact = models.CharField(max_length=200, blank=True)
    announcement = models.TextField(max_length=400, blank=True)
    signup = models.CharField("sign-up", max_length=6, choices=SignUp, default=SignUp.OPEN)
    allows_guests = models.BooleanField("guests may play", default=True)
    requires_address = models.BooleanField("members need a confirmed address", default=False)
    changed_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "name and access"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.changed_at = timezone.now()
        super().save(*args, **kwargs)
