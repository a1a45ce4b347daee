from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import names


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The user who has this name or one that counts as the same."""
        return self.filter(name_key=names.name_key(name)) if name.isprintable() else self.none()


class User(auth.AbstractUser):
    """A player. A guest is a row like any other, with a made-up username and no password."""

    first_name = last_name = None  # type: ignore[assignment]
    username = models.CharField(max_length=150, unique=True, validators=[names.check_spelling])
    name_key = models.CharField(max_length=600, unique=True, editable=False)
    is_guest = models.BooleanField("guest", default=False)
    nickname = models.CharField(max_length=names.MAX_LENGTH, blank=True, help_text="A guest's.")
    session_salt = models.CharField(max_length=12, blank=True, editable=False)
    preferences = models.JSONField(default=dict, blank=True)

    # Sanctions. A ban is `is_active = False`.
    suspended_until = models.DateTimeField(null=True, blank=True)
    is_barred = models.BooleanField("barred from rankings", default=False)
    is_muted = models.BooleanField("muted", default=False)

    deleted_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    REQUIRED_FIELDS = ["email"]

    def save(self, **options: Any) -> None:
        self.name_key = names.name_key(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "name_key"}
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username or "").exclude(pk=self.pk).exists():
            raise ValidationError({"username": names.TAKEN})

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        """Django ends every session when this changes: with the password, or with a new salt."""
        signed = self.password + self.session_salt
        return salted_hmac("accounts.User", signed, secret, algorithm="sha256").hexdigest()

    @property
    def name(self) -> str:
        """What pages call this player, in their reader's language."""
        return _("Deleted player") if self.deleted_at else self.english_name

    @property
    def english_name(self) -> str:
        """For what is stored, cached or broadcast."""
        return "Deleted player" if self.deleted_at else self.nickname or self.username

    def as_json(self) -> dict[str, Any]:
        """The same for every reader. A script that finds `deleted` has its own words for that."""
        player = {"username": self.username, "name": self.english_name, "guest": self.is_guest}
        return player | {"deleted": True} if self.deleted_at else player

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def is_banned(self) -> bool:
        """A deleted account is inactive too, but did nothing wrong."""
        return not self.is_active and self.deleted_at is None

    @property
    def is_ranked(self) -> bool:
        """Whether this player's results count on boards and in ratings."""
        return self.is_active and not self.is_guest and not self.is_barred
