"""Turning the parts of an address into what they name."""

from datetime import date

from django.utils.translation import gettext as _

from accounts.models import User
from common.days import today
from common.errors import NotFoundError
from games import engine
from games.leaderboards.models import Measure
from games.tournaments.models import Daily

EARLIEST_DAY = date(2000, 1, 1)


def checked_deal(number: int) -> int:
    if number not in engine.ALL_DEALS:
        raise NotFoundError("no_such_deal", _("Deals are numbered from 1 to 8,589,934,591."))
    return number


def winnable_classic_deal(number: int) -> int:
    if number not in engine.CLASSIC_DEALS or number in engine.IMPOSSIBLE_XP_DEALS:
        raise NotFoundError(
            "no_such_deal", _("In order has the deals from 1 to 32000, without 11982.")
        )
    return number


def measure_named(name: str) -> Measure:
    if name not in Measure.values:
        detail = _("The boards are %(names)s.") % {"names": ", ".join(Measure.values)}
        raise NotFoundError("no_such_board", detail)
    return Measure(name)


def daily_on(day: date) -> Daily | None:
    """None if no deal has been drawn: a day is open, or was, even so."""
    if not EARLIEST_DAY <= day <= today():
        raise NotFoundError("no_such_day", _("There is no daily deal for that day."))
    return Daily.objects.filter(day=day).first()


def player_named(name: str) -> User:
    player = User.objects.named(name).filter(is_active=True).first()
    if player is None:
        raise NotFoundError("no_such_player", _("Nobody has that name, or the account is closed."))
    return player


class DayConverter:
    """`<day:name>` in a route, like 2027-01-31."""

    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)
