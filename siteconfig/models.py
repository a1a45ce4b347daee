import hashlib
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from common.tokens import random_token

DEFAULT_NAME = "FreeCell"
MAX_PAGE_LENGTH = 40_000
MAX_USES = 10_000
INVITATION_LIFE = timedelta(days=14)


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

    pages: dict[str, str] = {}
    """The text of each `Page` by its slug, on the copy in memory."""

    class Meta:
        verbose_name = verbose_name_plural = "name and access"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.changed_at = timezone.now()
        super().save(*args, **kwargs)

    @property
    def signup_in_force(self) -> SignUp:
        return SignUp(settings.FREECELL_SIGNUP or self.signup)

    @property
    def contact_is_email(self) -> bool:
        return bool(self.contact) and "://" not in self.contact

    @property
    def contact_url(self) -> str:
        return f"mailto:{self.contact}" if self.contact_is_email else self.contact

    @cached_property
    def logo_version(self) -> str:
        return hashlib.sha256(self.logo).hexdigest()[:12]


def _touch_the_site() -> None:
    """Other processes watch only that row."""
    Site.objects.update_or_create(pk=1, defaults={"changed_at": timezone.now()})


class Page(models.Model):
    class Slug(models.TextChoices):
        PRIVACY = "privacy"
        TERMS = "terms"
        IMPRINT = "imprint"

    slug = models.CharField("page", max_length=7, choices=Slug, unique=True)
    text = models.TextField(max_length=MAX_PAGE_LENGTH)

    def __str__(self) -> str:
        return self.get_slug_display()

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        _touch_the_site()

    def get_absolute_url(self) -> str:
        return reverse(self.slug)

    @transaction.atomic
    def delete(self, *args: Any, **kwargs: Any) -> Any:
        _touch_the_site()
        return super().delete(*args, **kwargs)


class SignUpLinkQuerySet(models.QuerySet["SignUpLink"]):
    def usable(self) -> "SignUpLinkQuerySet":
        return self.filter(uses__lt=models.F("max_uses")).exclude(ends_at__lte=timezone.now())


def _new_code() -> str:
    return random_token(20)


def _usual_end() -> datetime:
    return (timezone.now() + INVITATION_LIFE).replace(second=0, microsecond=0)


class SignUpLink(models.Model):
    """An invitation to make an account. It counts who used it, and does not name them."""

    code = models.CharField(max_length=20, unique=True, default=_new_code, editable=False)
    note = models.CharField("for", max_length=100, help_text="Only staff see this.")
    max_uses = models.PositiveIntegerField(
        "sign-ups allowed",
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_USES)],
    )
    uses = models.PositiveIntegerField("sign-ups so far", default=0, editable=False)
    ends_at = models.DateTimeField(
        "ends", null=True, blank=True, default=_usual_end, help_text="In UTC. Empty is never."
    )

    objects = SignUpLinkQuerySet.as_manager()

    class Meta:
        verbose_name = "invitation link"

    def __str__(self) -> str:
        return self.note

    @property
    def path(self) -> str:
        return f"{reverse('account_signup')}?invitation={self.code}"
