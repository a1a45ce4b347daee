"""Friend requests, friends and blocks."""

from enum import StrEnum

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.locks import lock_players
from accounts.models import Block, Friendship, User
from accounts.notifications import tell
from common.errors import AgainstTheRulesError, ConflictError, ForbiddenError, NotFoundError
from common.language import filled, number_text

MAX_FRIENDS = 500
MAX_BLOCKS = 1000
REQUESTS = Limit("friend requests", "60/hour", gettext_lazy("Too many friend requests."))


class Relation(StrEnum):
    """What another player is to me. That they have blocked me is never shown."""

    NONE = "none"
    ASKED = "asked"
    ASKING = "asking"
    FRIEND = "friend"
    BLOCKED = "blocked"


def player_named(name: str) -> User:
    if player := User.objects.named(name).filter(is_active=True).first():
        return player
    raise NotFoundError("no_such_player", _("No player has that name."))


def relations(user: User) -> dict[int, Relation]:
    """By user id, everyone who is something to this user."""
    found: dict[int, Relation] = {}
    for asker, asked, accepted in _friendships(user).values_list("asker", "asked", "accepted"):
        other, waiting = (asked, Relation.ASKED) if asker == user.pk else (asker, Relation.ASKING)
        found[other] = Relation.FRIEND if accepted else waiting
    blocked = user.blocks_made.values_list("blocked", flat=True)
    return found | dict.fromkeys(blocked, Relation.BLOCKED)


def friend_ids(user: User) -> set[int]:
    pairs = _friendships(user).filter(accepted=True).values_list("asker", "asked")
    return {other for pair in pairs for other in pair} - {user.pk}


def are_friends(one: User, other: User) -> bool:
    return _between(one, other).filter(accepted=True).exists()


def has_blocked(blocker: User, blocked: User) -> bool:
    return Block.objects.filter(blocker=blocker, blocked=blocked).exists()


def avoided_ids(user: User) -> set[int]:
    """Those with a block between them and this user, whoever made it."""
    pairs = Block.objects.filter(Q(blocker=user) | Q(blocked=user)).values_list(
        "blocker", "blocked"
    )
    return {other for pair in pairs for other in pair} - {user.pk}


@transaction.atomic
def befriend(*, user: User, other: User) -> None:
    """Ask, or accept if they asked first."""
    _lock_pair(user, other)
    if other.is_guest:
        raise ConflictError("guest", _("A guest has to sign up before they can be a friend."))
    if other.pk in avoided_ids(user):
        raise ForbiddenError("blocked", _("You cannot send that player a friend request."))
    friendship = _between(user, other).first()
    if friendship and (friendship.accepted or friendship.asker_id == user.pk):
        return
    if _friendships(user).filter(Q(accepted=True) | Q(asker=user)).count() >= MAX_FRIENDS:
        detail = _("You can have %(limit)s friends and open requests.") % {"limit": MAX_FRIENDS}
        raise ConflictError("too_many", detail)
    if friendship:
        friendship.accepted = True
        friendship.save(update_fields=["accepted"])
        news = gettext_lazy("%(name)s is now your friend.")
    else:
        REQUESTS.hit(user.pk)
        Friendship.objects.create(asker=user, asked=other)
        news = gettext_lazy("%(name)s wants to be your friend.")
    tell(other, filled(news, name=user.name), url="/friends/")


def unfriend(*, user: User, other: User) -> None:
    """Also declines or withdraws a request."""
    _between(user, other).delete()


@transaction.atomic
def block(*, user: User, other: User) -> None:
    _lock_pair(user, other)
    if user.blocks_made.count() >= MAX_BLOCKS:
        detail = _("You can block %(limit)s players.") % {"limit": number_text(MAX_BLOCKS)}
        raise ConflictError("too_many", detail)
    unfriend(user=user, other=other)
    Block.objects.get_or_create(blocker=user, blocked=other)


def unblock(*, user: User, other: User) -> None:
    user.blocks_made.filter(blocked=other).delete()


def move_blocks(guest: User, user: User) -> None:
    """A guest who signs in still has their blocks, and can still undo them."""
    blocked = list(guest.blocks_made.exclude(blocked=user).values_list("blocked", flat=True))
    # Those were blocked as strangers; a friend of the account stays one.
    strangers = set(blocked) - friend_ids(user)
    blocks = [Block(blocker=user, blocked_id=pk) for pk in strangers]
    Block.objects.bulk_create(blocks, ignore_conflicts=True)
    guest.blocks_made.all().delete()


def forget_everyone(user: User) -> None:
    _friendships(user).delete()
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()


def _friendships(user: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=user) | Q(asked=user))


def _between(one: User, other: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=one, asked=other) | Q(asker=other, asked=one))


def _lock_pair(user: User, other: User) -> None:
    """Two players who act on each other at once take turns."""
    if user == other:
        raise AgainstTheRulesError("yourself", _("That is you."))
    lock_players(user.pk, other.pk)
