"""The one way in which a moderator changes anything."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.locks import lock_players
from accounts.models import User
from common.errors import ConflictError, ForbiddenError, MalformedError
from games.moderation.actions import ON_THE_THING, PROCEDURES
from games.moderation.models import Action, Case, Decision, Report
from games.moderation.models.log import MAX_REASON_LENGTH
from games.moderation.rights import conflicts_of_interest, why_not
from games.moderation.services.effects import ActionRequest, Outcome
from games.moderation.services.log import Notifier, log
from games.moderation.targets import Target, racers
from games.records.models import Standing


def applicable_actions(target: Target) -> list[Action]:
    """A race without a host is nobody's, so its page acts on no player."""
    procedures = ON_THE_THING if target.race and not target.race.host_id else PROCEDURES
    return [action for action, procedure in procedures.items() if procedure.applies(target)]


def held_cases(player: User) -> QuerySet[Case]:
    return Case.objects.waiting().filter(player=player, game__standing=Standing.HELD)


@transaction.atomic
def decide(
    *,
    moderator: User,
    target: Target,
    action: Action,
    reason: str,
    length: timedelta | None = None,
    case: Case | None = None,
    shown_at: datetime | None = None,
) -> Decision:
    """Carry the action out, log it, tell the player, and close the reports that it answers.

    `case` files the entry under a case that is already closed. `shown_at` is when the moderator's
    page was made: what came later is not theirs to close or undo.
    """
    reason = " ".join(reason.split())
    if not 1 <= len(reason) <= MAX_REASON_LENGTH:
        raise MalformedError("malformed", f"Give a reason of 1 to {MAX_REASON_LENGTH} characters.")
    # The moderator too, who may have been suspended, or have begun a race, a moment ago.
    locked = {player.pk: player for player in lock_players(moderator.pk, target.player.pk)}
    target.lock()
    shown_at = shown_at or timezone.now()
    _check(locked[moderator.pk], target, action, shown_at)

    procedure, waiting = PROCEDURES[action], target.waiting_case()
    cases = [waiting] if waiting else []
    if action == Action.VOID_HELD:
        cases = list(held_cases(target.player))
    audience, notifier = _audience(target, action), Notifier()
    code, values = target.notice_of(action)  # Before the action can rename it.
    outcome = procedure.carry_out(ActionRequest(moderator, target, reason, length)) or Outcome()
    decision = log(
        moderator=moderator,
        action=action,
        target=target,
        reason=reason,
        detail=outcome.detail,
        case=waiting or case,
    )
    if action != Action.DISMISS:
        for player in audience:
            notifier.tell(
                player=player, decision=decision, code=code, values=values | outcome.values
            )
    _close(cases, action, shown_at)
    return decision


def _check(moderator: User, target: Target, action: Action, shown_at: datetime) -> None:
    if refusal := why_not(moderator, target.player):
        raise ForbiddenError("forbidden", refusal)
    if action not in applicable_actions(target):
        raise ConflictError(
            "does_not_apply", f"“{action.label}” does not apply now. Someone may have been quicker."
        )
    if conflict := conflicts_of_interest(moderator, target).get(action):
        raise ConflictError("conflict_of_interest", conflict)
    since = target.player.decisions.filter(created_at__gt=shown_at)
    if news := since.filter(action__in=PROCEDURES[action].outdated_by).first():
        detail = f"“{news.summary}” was logged after you opened this page. Look again, then decide."
        raise ConflictError("outdated", detail)


def _audience(target: Target, action: Action) -> list[User]:
    if target.race and action == Action.CANCEL_RACE:
        return list(racers(target.race))
    if target.named and action in ON_THE_THING:
        return list({target.player, *target.named.admins()})
    return [target.player]


def _close(cases: list[Case], action: Action, shown_at: datetime) -> None:
    """A case closes with its last report, but a held result needs a decision of its own."""
    now, waiting = timezone.now(), Report.objects.filter(case__in=cases, closed_at=None)
    answered = waiting.filter(category__in=PROCEDURES[action].closes, updated_at__lte=shown_at)
    answered.update(closed_at=now)
    Case.objects.filter(pk__in=[case.pk for case in cases]).exclude(
        Exists(waiting.filter(case=OuterRef("pk")))
    ).exclude(game__standing=Standing.HELD).update(closed_at=now)
