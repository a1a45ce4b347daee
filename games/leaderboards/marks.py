"""What a player says of the classic deals: won elsewhere, or skipped for now. No board reads it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.locks import lock_players
from accounts.models import User
from common.errors import AgainstTheRulesError
from common.language import number_text
from games.leaderboards.in_order import Progress
from games.leaderboards.models import Marks
from games.leaderboards.ranges import Range, deals_in, ranges_of

MAX_RANGES = 2000
MAX_SKIPPED = 1000
CHANGES = Limit("marks on deals", "60/minute", gettext_lazy("Too many changes to your deals."))


def mark_elsewhere(*, player: User, ranges: list[Range], is_won: bool) -> None:
    with _changing(player) as marks:
        before, named = deals_in(marks.elsewhere), deals_in(ranges)
        after = ranges_of(before | named if is_won else before - named)
        # Signing in may have joined two full lists, which can still shrink.
        if len(after) > max(MAX_RANGES, len(marks.elsewhere)):
            words = _("That would make more than %(count)s separate ranges, which is the limit.")
            raise AgainstTheRulesError("too_many_marks", words % {"count": number_text(MAX_RANGES)})
        marks.elsewhere = after


def skip(*, player: User, deal: int) -> None:
    done = Progress(player).done_deals
    with _changing(player) as marks:
        others = set(marks.skipped) - done - {deal}
        if len(others) >= MAX_SKIPPED:
            words = _("No more than %(count)s deals can be skipped. Win one or put one back first.")
            raise AgainstTheRulesError(
                "too_many_marks", words % {"count": number_text(MAX_SKIPPED)}
            )
        marks.skipped = sorted({*others, deal})


def put_back(*, player: User, deal: int) -> None:
    with _changing(player) as marks:
        marks.skipped = [other for other in marks.skipped if other != deal]


def move_marks(guest: User, user: User) -> None:
    """The account gets both players' marks."""
    if guests := Marks.objects.filter(player=guest).first():
        marks = _marks_of(user)
        marks.elsewhere = ranges_of(deals_in(marks.elsewhere) | deals_in(guests.elsewhere))
        marks.skipped = sorted({*marks.skipped, *guests.skipped})
        marks.save()
        guests.delete()


def export_marks(user: User) -> dict[str, Any]:
    marks = _marks_of(user)
    return {"deals_won_elsewhere": marks.elsewhere, "deals_skipped": marks.skipped}


def forget_marks(user: User) -> None:
    Marks.objects.filter(player=user).delete()


@contextmanager
def _changing(player: User) -> Iterator[Marks]:
    CHANGES.hit(player.pk)
    with transaction.atomic():
        lock_players(player.pk)
        marks = _marks_of(player)
        yield marks
        if marks.elsewhere or marks.skipped:
            marks.save()
        else:
            forget_marks(player)  # An empty row would keep an empty guest from being deleted.


def _marks_of(player: User) -> Marks:
    return Marks.objects.filter(player=player).first() or Marks(player=player)
