"""Who is in a club, and in which role."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrPromise

from accounts import friends
from accounts.limits import Limit
from accounts.locks import lock_results
from accounts.models import User
from accounts.notifications import tell
from common.errors import AgainstTheRulesError, ConflictError, ForbiddenError, NotFoundError
from common.language import filled, number_text
from games.clubs.lookups import no_such_club, require_owner
from games.clubs.models import Club, Joining, Role
from games.clubs.services import (
    close,
    lock_as_admin,
    lock_club,
    lock_newcomer,
    require_room_for_a_club,
)

MAX_MEMBERS = 5000
MAX_REQUESTS = 500
JOINS = Limit("tries to join a club", "60/hour", gettext_lazy("Too many tries to join a club."))


@transaction.atomic
def join(*, club: Club, player: User, invitation: str = "") -> None:
    """Or ask to, where the club wants that. Its invitation lets a player straight in."""
    lock_newcomer(player)
    lock_club(club)
    if club.has_member(player):
        return
    is_invited = club.is_opened_by(invitation)
    if club.is_private and not is_invited:
        raise no_such_club()
    JOINS.hit(player.pk)
    if refusal := why_not_welcome(club, player):
        raise refusal
    require_room_for_a_club(player, club)
    if is_invited or club.joining == Joining.OPEN:
        _admit(club, player)
    elif not club.requests.filter(player=player).exists():
        _ask(club, player)


def why_not_welcome(club: Club, player: User) -> ForbiddenError | None:
    if club.removals.filter(player=player).exists():
        return ForbiddenError("removed", _("This club’s admins have removed you from it."))
    if club.memberships.filter(role=Role.OWNER, player__blocks_made__blocked=player).exists():
        return ForbiddenError("not_welcome", _("You cannot join this club."))
    return None


@transaction.atomic
def accept(*, club: Club, by: User, player: User) -> None:
    lock_newcomer(player)
    lock_as_admin(club, by)
    if club.has_member(player):
        return
    if not club.waiting().filter(player=player).exists():
        detail = _("%(name)s is not asking to join.") % {"name": player.name}
        raise NotFoundError("no_such_request", detail)
    _admit(club, player)
    _tell(player, club, gettext_lazy("You are now a member of %(club)s."))


@transaction.atomic
def decline(*, club: Club, by: User, player: User) -> None:
    lock_as_admin(club, by)
    club.requests.filter(player=player).delete()


@transaction.atomic
def remove(*, club: Club, by: User, player: User) -> None:
    """A member, or someone who asks to be. They stay out until `let_back`."""
    lock_as_admin(club, by)
    if player == by:
        raise AgainstTheRulesError("yourself", _("That is you. Leave the club instead."))
    if club.is_run_by(player):
        require_owner(club, by, _("Only the club’s owner can remove an admin."))
    if club.memberships.filter(player=player).delete()[0]:
        tell(player, filled(gettext_lazy("You have been removed from %(club)s."), club=club.name))
    elif not club.requests.filter(player=player).delete()[0]:
        raise _not_a_member(player)
    club.removals.create(player=player)


@transaction.atomic
def let_back(*, club: Club, by: User, player: User) -> None:
    lock_as_admin(club, by)
    club.removals.filter(player=player).delete()


@transaction.atomic
def set_role(*, club: Club, by: User, player: User, role: str) -> None:
    """Making someone the owner hands the club over, and leaves its former owner an admin."""
    lock_newcomer(player)
    lock_as_admin(club, by)
    require_owner(club, by, _("Only the club’s owner can change a role."))
    if player == by:
        raise AgainstTheRulesError("yourself", _("Hand the club to another member instead."))
    if (earlier := club.role_of(player)) is None:
        raise _not_a_member(player)
    if role == earlier:
        return
    if role != Role.MEMBER and player.pk in friends.avoided_ids(by):
        raise ForbiddenError("blocked", _("You cannot give that player a role."))
    if role == Role.OWNER:
        club.memberships.filter(player=by).update(role=Role.ADMIN)
    _give_role(club, player, Role(role))


@transaction.atomic
def leave(*, club: Club, player: User) -> None:
    """Also withdraws a request."""
    _step_down(club, player)
    club.memberships.filter(player=player).delete()
    club.requests.filter(player=player).delete()


def pass_clubs_on(player: User) -> None:
    """For a ban or a deletion. They stay a member, so that reinstating them needs no repair."""
    lock_results()
    for club in Club.objects.filter(memberships__player=player, memberships__role=Role.OWNER):
        _step_down(club, player)


def _step_down(club: Club, player: User) -> None:
    lock_results()
    lock_club(club)
    if club.memberships.filter(player=player, role=Role.OWNER).update(role=Role.MEMBER):
        if heir := club.heir_of(player):
            _give_role(club, heir, Role.OWNER)
        else:
            close(club)


def _admit(club: Club, player: User) -> None:
    if club.members().count() >= MAX_MEMBERS:
        detail = _("This club is full: the limit is %(limit)s.")
        raise ConflictError("club_full", detail % {"limit": number_text(MAX_MEMBERS)})
    club.requests.filter(player=player).delete()
    club.memberships.create(player=player)


def _ask(club: Club, player: User) -> None:
    if club.waiting().count() >= MAX_REQUESTS:
        detail = _("This club has %(limit)s requests waiting, which is the limit. Try later.")
        raise ConflictError("too_many", detail % {"limit": MAX_REQUESTS})
    club.requests.create(player=player)
    for admin in club.admins().exclude(blocks_made__blocked=player):
        _tell(admin, club, gettext_lazy("%(name)s asks to join %(club)s."), name=player.name)


def _give_role(club: Club, player: User, role: Role) -> None:
    club.memberships.filter(player=player).update(role=role)
    texts = {
        Role.OWNER: gettext_lazy("You are now the owner of %(club)s."),
        Role.ADMIN: gettext_lazy("You are now an admin of %(club)s."),
        Role.MEMBER: gettext_lazy("You are now an ordinary member of %(club)s."),
    }
    _tell(player, club, texts[role])


def _tell(player: User, club: Club, text: StrPromise, **values: str) -> None:
    tell(player, filled(text, club=club.name, **values), url=club.get_absolute_url())


def _not_a_member(player: User) -> NotFoundError:
    detail = _("%(name)s is not in this club.") % {"name": player.name}
    return NotFoundError("no_such_member", detail)
