from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.models import User
from common.errors import AgainstTheRulesError
from games.moderation.models import Case, Category, Report
from games.moderation.models.cases import MAX_REPORT_LENGTH
from games.moderation.targets import Target

REPORTS = Limit("reports", "20/hour", gettext_lazy("Too many reports."))


@transaction.atomic
def report(*, reporter: User, target: Target, category: Category, text: str = "") -> Report:
    """Put it before the moderators. A report by itself changes nothing for its subject."""
    if reporter == target.player:
        raise AgainstTheRulesError("yourself", _("You cannot report yourself."))
    REPORTS.hit(reporter.pk)
    made, is_new = open_case(target=target).reports.get_or_create(
        reporter=reporter,
        category=category,
        closed_at=None,
        defaults={
            "text": text,
            "reported_name": target.named.name if target.named else target.player.english_name,
            "reported_description": target.named.description if target.named else "",
        },
    )
    if not is_new and text not in made.text:
        _add_to(made, text)
    return made


def open_case(*, target: Target) -> Case:
    """The case that waits on this target, or a new one. Call it in a transaction."""
    target.lock()
    return target.waiting_case() or Case.objects.create(player=target.player, **target.keys)


def _add_to(made: Report, text: str) -> None:
    made.text = f"{made.text}\n{text}".strip()
    if len(made.text) > MAX_REPORT_LENGTH:
        raise AgainstTheRulesError(
            "already_reported", _("You have reported this already, and that report is full.")
        )
    made.updated_at = timezone.now()
    made.save(update_fields=["text", "updated_at"])
