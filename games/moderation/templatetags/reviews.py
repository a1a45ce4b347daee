"""For the moderators' pages."""

from collections import Counter
from datetime import datetime, timedelta

from django import template
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from accounts.models import User
from games.clubs.models import Club
from games.moderation import rules
from games.moderation.checklist import still_unset
from games.moderation.models import Case, Decision
from games.moderation.models.cases import Named
from games.moderation.overview import overview_for
from games.moderation.targets import Target, deal_name, is_public
from games.races.models import ChatMessage, Entrant, Race
from games.records.models import Game
from games.tournaments.lookups import may_open
from games.tournaments.models import Series, Tournament

register = template.Library()
register.simple_tag(still_unset)

register.simple_tag(overview_for)
register.filter(deal_name)
register.filter(is_public)


@register.filter
def review_url(thing: User | Game | ChatMessage | Race | Named | Decision) -> str:
    if isinstance(thing, Decision):
        thing = Target.logged_in(thing).thing
    page = "review" if isinstance(thing, User) else "change"
    options = thing._meta
    return reverse(f"admin:{options.app_label}_{options.model_name}_{page}", args=[thing.pk])


@register.filter
def title_of(entry: Case | Decision) -> str:
    target = Target.of(entry) if isinstance(entry, Case) else Target.logged_in(entry)
    return target.title


@register.filter
def complaints(case: Case) -> list[tuple[str, int]]:
    """How many reports there are of each category. Of a waiting case, those that still wait."""
    reports = (report for report in case.reports.all() if case.closed_at or not report.closed_at)
    return Counter(map(str, reports)).most_common()


@register.filter
def state_of(named: Named) -> str:
    match named:
        case Club():
            return "Closed" if named.closed_at else named.get_joining_display()
        case Tournament():
            return named.phase.capitalize()
        case Series():
            return "Stopped" if named.stopped_at else named.get_repeat_display()


@register.filter
def is_open_to(named: Named, moderator: User) -> bool:
    """A private club's pages are for its members, whoever asks."""
    if isinstance(named, Club):
        return Club.objects.visible_to(moderator).filter(pk=named.pk).exists()
    return may_open(named, moderator)


@register.filter
def seats(race: Race) -> QuerySet[Entrant]:
    return race.entrants.select_related("player", "game", "ghost__player").order_by("place", "pk")


@register.filter
def ago(moment: datetime) -> str:
    recent = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if recent else f"{timesince(moment, depth=1)} ago"


@register.filter
def pace(game: Game) -> str:
    if game.time_ms is None:
        return "–"
    return f"{rules.ms_a_move(time_ms=game.time_ms, moves=game.moves) / 1000:.2f} s"


@register.filter
def sanction_badges(player: User) -> SafeString:
    badges = [
        (player.deleted_at, "", "Deleted"),
        (player.is_banned, "error", "Banned"),
        (player.is_suspended, "error", "Suspended"),
        (player.is_barred, "warning", "Barred"),
        (player.is_muted, "warning", "Muted"),
    ]
    shown = ((look, label) for applies, look, label in badges if applies)
    return format_html_join(" ", '<span class="badge {}">{}</span>', shown)
