from django.db import models
from django.utils.translation import gettext_lazy

from accounts.models.users import User

MAX_TOKEN_NAME_LENGTH = 60


class GrandfatheredAddress(models.Model):
    """A member's only address, unconfirmed, from when any address could reset a password."""

    address = models.OneToOneField(
        "account.EmailAddress", models.CASCADE, primary_key=True, related_name="grandfathered"
    )

    def __str__(self) -> str:
        return str(self.address)


class Scope(models.TextChoices):
    READ = "read", gettext_lazy("Read what you can read")
    ORGANISE = "organise", gettext_lazy("Organise tournaments and clubs")


class Token(models.Model):
    """What a member lets a program do. Knox makes the secret, and keeps its hash."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    secret = models.OneToOneField("knox.AuthToken", models.CASCADE, related_name="token")
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH)
    scopes = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def socket_key(self) -> str:
        """Stands where a browser's socket has its session's key."""
        return f"token:{self.pk}"
