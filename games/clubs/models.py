from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from common.tokens import random_token

MAX_NAME_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 1000


class Joining(models.TextChoices):
    OPEN = "open", "Open to all"
    REQUEST = "request", "On request"
    INVITE = "invite", "Private"


class Role(models.TextChoices):
    OWNER = "owner"
    ADMIN = "admin"
    MEMBER = "member"


def new_invitation() -> str:
    return random_token(20)


class ClubQuerySet(models.QuerySet["Club"]):
    def visible_to(self, viewer: User | None) -> Self:
        shown = ~Q(joining=Joining.INVITE)
        if viewer:
            shown |= Q(pk__in=viewer.memberships.values("club"))
        return self.filter(shown, closed_at=None)


class Club(models.Model):
    """Its row is never deleted, because tournaments and the moderation log name it."""

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    description = models.TextField(blank=True)
    author = models.ForeignKey(
        User, models.PROTECT, related_name="+", help_text="Who last wrote its name or description."
    )
    joining = models.CharField(max_length=7, choices=Joining, default=Joining.OPEN)
    invitation = models.CharField(
        max_length=20, default=new_invitation, help_text="The secret in its invitation link."
    )
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[ClubQuerySet] = ClubQuerySet.as_manager()  # type: ignore[assignment]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.slug}/"

    def as_json(self) -> dict[str, Any]:
        return {"slug": self.slug, "name": self.name}

    @property
    def is_private(self) -> bool:
        return self.joining == Joining.INVITE

    def role_of(self, player: User | None) -> Role | None:
        membership = self.memberships.filter(player=player).first() if player else None
        return Role(membership.role) if membership else None

    def has_member(self, player: User | None) -> bool:
        return self.role_of(player) is not None

    def is_run_by(self, player: User | None) -> bool:
        return self.role_of(player) in (Role.OWNER, Role.ADMIN)


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=6, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(role=Role.OWNER), name="one_owner_a_club"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class JoinRequest(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="requests")
    player = models.ForeignKey(User, models.CASCADE, related_name="club_requests")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_request_a_club")
        ]

    def __str__(self) -> str:
        return f"{self.player} asks to join {self.club}"


class Removal(models.Model):
    """It keeps the player out, with or without an invitation, until an admin lifts it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals")
    player = models.ForeignKey(User, models.CASCADE, related_name="club_removals")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_removal_a_club")
        ]

    def __str__(self) -> str:
        return f"{self.player} was removed from {self.club}"
