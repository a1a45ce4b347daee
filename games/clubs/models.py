import zlib
from functools import cached_property
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Case, Count, Q, QuerySet, When
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import Block, User
from common.tokens import random_token

MAX_NAME_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 1000


class Joining(models.TextChoices):
    OPEN = "open", gettext_lazy("Open to all")
    REQUEST = "request", gettext_lazy("On request")
    INVITE = "invite", pgettext_lazy("a club", "Private")


class Role(models.TextChoices):
    OWNER = "owner", pgettext_lazy("role in a club", "Owner")
    ADMIN = "admin", pgettext_lazy("role in a club", "Admin")
    MEMBER = "member", pgettext_lazy("role in a club", "Member")


def new_invitation() -> str:
    return random_token(20)


class ClubQuerySet(models.QuerySet["Club"]):
    def visible_to(self, viewer: User | None) -> Self:
        shown = ~Q(joining=Joining.INVITE)
        if viewer:
            shown |= Q(pk__in=viewer.memberships.values("club"))
        return self.filter(shown, closed_at=None)

    def with_sizes(self) -> Self:
        active = Q(memberships__player__is_active=True)
        return self.annotate(size=Count("memberships", filter=active))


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
        return reverse("club", args=[self.slug])

    def as_json(self) -> dict[str, Any]:
        return {"slug": self.slug, "name": self.name}

    @property
    def is_private(self) -> bool:
        return self.joining == Joining.INVITE

    @property
    def invitation_path(self) -> str:
        return reverse("club-join", args=[self.slug, self.invitation])

    @property
    def emblem(self) -> tuple[str, str]:
        """A letter and a suit, for a card of its own."""
        letter = next((each for each in self.name if each.isalnum()), self.name[0])
        return letter, "CDHS"[zlib.crc32(self.slug.encode()) % 4]

    @cached_property
    def size(self) -> int:
        """Lists fill this in with an annotation."""
        return self.members().count()

    def is_opened_by(self, invitation: str) -> bool:
        return constant_time_compare(invitation.lower(), self.invitation)

    def role_of(self, player: User | None) -> Role | None:
        membership = self.memberships.filter(player=player).first() if player else None
        return Role(membership.role) if membership else None

    def has_member(self, player: User | None) -> bool:
        return self.role_of(player) is not None

    def is_run_by(self, player: User | None) -> bool:
        return self.role_of(player) in (Role.OWNER, Role.ADMIN)

    def is_asked_by(self, player: User | None) -> bool:
        return player is not None and self.requests.filter(player=player).exists()

    def members(self) -> QuerySet["Membership"]:
        """By role, then by seniority. A banned player's place is kept, but shown nowhere."""
        by_role = Case(*(When(role=role, then=rank) for rank, role in enumerate(Role)))
        active = self.memberships.filter(player__is_active=True).select_related("player")
        return active.order_by(by_role, "pk")

    def admins(self) -> QuerySet[User]:
        """With the owner, who comes first."""
        running = Q(memberships__club=self, memberships__role__in=[Role.OWNER, Role.ADMIN])
        return User.objects.filter(running, is_active=True).order_by("-memberships__role")

    def heir_of(self, owner: User) -> User | None:
        first = self.members().exclude(player=owner).first()
        return first.player if first else None

    def waiting(self) -> QuerySet["JoinRequest"]:
        """Without those whom the owner has blocked since they asked."""
        owner = self.memberships.filter(role=Role.OWNER).values("player")
        blocked = Block.objects.filter(blocker__in=owner).values("blocked")
        asking = self.requests.filter(player__is_active=True).exclude(player__in=blocked)
        return asking.select_related("player").order_by("pk")

    def removed(self) -> QuerySet["Removal"]:
        return self.removals.filter(player__is_active=True).select_related("player").order_by("-pk")

    def reset_words(self) -> None:
        """The address changes too, because it spells the name."""
        ending = random_token(6)
        self.slug, self.name, self.description = f"club-{ending}", f"Club {ending}", ""
        self.save(update_fields=["slug", "name", "description"])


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
