"""What naming, signing in, an export and a deletion need of moderation."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from common.downloads import in_batches
from games.moderation.models import BlockedName, FormerName, Notice, Report


def refuse_a_blocked_name(name: str) -> None:
    if any(blocked.refuses(name) for blocked in BlockedName.objects.all()):
        raise ValidationError(_("That name is not allowed here. Choose another."))


def recognise_a_former_name(name: str) -> str | None:
    former = FormerName.objects.filter(key=name_key(name)).first()
    return former.player.username if former else None


def move_cases(guest: User, user: User) -> None:
    """They follow their games and messages, which have moved already."""
    guest.cases.filter(Q(game__player=user) | Q(message__author=user)).update(player=user)
    guest.notices.update(player=user)


def export_notices_and_reports(user: User) -> dict[str, Any]:
    language = translation.get_language()  # A download is written after its request has ended.
    notices = in_batches(user.notices.select_related("decision"), by="-pk")
    reports = user.reports_made.values("reported_name", "category", "text", "created_at")
    return {
        "notices": (_exported(notice, language) for notice in notices),
        "reports": in_batches(reports),
    }


def _exported(notice: Notice, language: str) -> dict[str, Any]:
    with translation.override(language):
        words = {"text": notice.text, "reason": notice.reason}
    return {**words, "at": notice.decision.created_at, "code": notice.code, "values": notice.values}


def forget_notices_and_names(user: User) -> None:
    user.notices.all().delete()
    FormerName.objects.filter(player=user).delete()
    Report.objects.filter(case__player=user).update(reported_name="", reported_description="")
