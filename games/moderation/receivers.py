from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.names import name_key
from accounts.signals import (
    account_deleted,
    data_requested,
    guest_signed_in,
    name_proposed,
    unknown_name_given,
)
from games.moderation.models import BlockedName, FormerName, Report
from games.moderation.services.examining import examine
from games.records.models import Game, Status
from games.records.signals import game_ended


@receiver(game_ended)
def examine_a_win(game: Game, **kwargs: Any) -> None:
    if settings.FREECELL_FAIR_PLAY and game.status == Status.WON:
        examine(game_id=game.pk)


@receiver(name_proposed)
def refuse_a_blocked_name(name: str, **kwargs: Any) -> None:
    if any(blocked.refuses(name) for blocked in BlockedName.objects.all()):
        raise ValidationError("That name is not allowed here. Choose another.")


@receiver(unknown_name_given)
def recognise_a_former_name(name: str, **kwargs: Any) -> str | None:
    former = FormerName.objects.filter(key=name_key(name)).first()
    return former.player.username if former else None


@receiver(guest_signed_in)
def move_cases_to_the_account(guest: User, user: User, **kwargs: Any) -> None:
    def follow_the_games_and_messages() -> None:
        guest.cases.filter(game__player=user).update(player=user)
        guest.cases.filter(message__author=user).update(player=user)

    guest.notices.update(player=user)
    # Other apps' receivers have yet to move them.
    transaction.on_commit(follow_the_games_and_messages)


@receiver(data_requested)
def export_notices_and_reports(user: User, **kwargs: Any) -> dict[str, Any]:
    notices = user.notices.values(
        "text", reason=F("decision__reason"), at=F("decision__created_at")
    )
    reports = user.reports_made.values("reported_name", "category", "text", "created_at")
    return {"notices": list(notices), "reports": list(reports)}


@receiver(account_deleted)
def forget_the_name(user: User, **kwargs: Any) -> None:
    user.notices.all().delete()
    FormerName.objects.filter(player=user).delete()
    Report.objects.filter(case__player=user).update(reported_name="")
