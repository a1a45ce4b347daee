"""What an organiser does with one tournament."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.models import User
from accounts.notifications import tell
from common.broadcasts import publish
from common.errors import ConflictError, ForbiddenError, MalformedError, NotFoundError
from common.language import number_text
from games.analysis.models import Difficulty
from games.analysis.picking import pick_winnable_deals
from games.analysis.turns import SITE, Asker
from games.clubs.words import clean_description, clean_name
from games.records.models import GameQuerySet
from games.tournaments.models import Deal, Entry, Phase, Terms, Tournament, Visibility
from games.tournaments.models.terms import MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH, runs_the_site
from games.tournaments.services import running
from games.tournaments.services.locking import (
    lock_organiser,
    locked,
    require_organiser,
    require_phase,
)
from games.tournaments.services.results import place_everyone

ORGANISING = Limit(
    "changes to tournaments", "200/hour", gettext_lazy("Too many changes to tournaments.")
)
MAX_UNFINISHED = 50
"""For one organiser."""
MAX_AHEAD = timedelta(days=366)
SHORTEST_LIMIT_S, USUAL_LIMIT_S, LONGEST_LIMIT_S = 10, 15 * 60, 2 * 3600
SHORTEST_BREAK_S, USUAL_BREAK_S = 3, 10


def set_terms(terms: Terms, asked: dict[str, Any]) -> None:
    """Put what was asked on an instance, and work out the times that follow from it."""
    earlier_name = terms.name
    for name, value in asked.items():
        setattr(terms, name, value)
    if terms.name != earlier_name:
        terms.name = clean_name(terms.name, MAX_NAME_LENGTH)
    terms.description = clean_description(terms.description, MAX_DESCRIPTION_LENGTH)
    if terms.club:
        terms.visibility = Visibility.CLUB
    elif terms.visibility == Visibility.CLUB:
        raise MalformedError("malformed", "club: " + _("Say which club it is for."))
    if terms.is_rounds:
        _time_rounds(terms, share_out="duration_s" in asked and "time_limit_s" not in asked)
        return
    if not terms.duration_s:
        raise MalformedError(
            "malformed", "duration_s: " + _("Say how long the tournament is open.")
        )
    if asked.get("knockout"):
        raise MalformedError("malformed", "knockout: " + _("Players can drop out of rounds only."))
    if asked.get("broadcast_delay_s"):
        detail = _("Only rounds are broadcast, as all have the cards at once.")
        raise MalformedError("malformed", f"broadcast_delay_s: {detail}")
    terms.time_limit_s = min(terms.time_limit_s or USUAL_LIMIT_S, terms.duration_s)
    terms.break_s, terms.knockout, terms.broadcast_delay_s = 0, False, None


def set_organiser(terms: Terms, player: User, *, official: bool) -> None:
    """The site's own have no organiser, so that they outlast whoever scheduled them."""
    if official and (terms.club or not runs_the_site(player)):
        detail = _("Only the site’s operator can schedule the site’s own, and not for a club.")
        raise ForbiddenError("forbidden", detail)
    terms.organiser = None if official else player
    require_organiser(terms, player)


def require_a_start_to_come(starts_at: datetime) -> None:
    if not timezone.now() < starts_at <= timezone.now() + MAX_AHEAD:
        raise MalformedError("malformed", _("The start must be in the future, and within a year."))


def create_tournament(
    *,
    player: User,
    starts_at: datetime | timedelta,
    official: bool = False,
    asker: Asker = SITE,
    **asked: Any,
) -> Tournament:
    """A start that is given as a wait counts from when the deals have been found."""
    ORGANISING.hit(player.pk)
    tournament = Tournament()
    set_terms(tournament, asked)
    set_organiser(tournament, player, official=official)
    require_a_start_to_come(_instant(starts_at))
    numbers = draw_deals(tournament, asker)
    with transaction.atomic():
        lock_organiser(tournament, player)
        if Tournament.objects.not_over().filter(organiser=player).count() >= MAX_UNFINISHED:
            detail = _("You can have %(count)s tournaments that are not over yet.")
            raise ConflictError("too_many", detail % {"count": MAX_UNFINISHED})
        schedule(tournament, _instant(starts_at), numbers)
    return tournament


def draw_deals(terms: Terms, asker: Asker = SITE) -> list[int]:
    """It may wait for the solver, so hold no lock."""
    difficulty = Difficulty(terms.difficulty) if terms.difficulty else None
    return pick_winnable_deals(terms.deal_count, difficulty, asker)


def schedule(tournament: Tournament, starts_at: datetime, numbers: list[int] | None) -> None:
    """Save one that has not started, with these deals in place of any that it has."""
    tournament.starts_at = tournament.due_at = starts_at
    tournament.save()
    if numbers:
        tournament.deals.all().delete()
        Deal.objects.bulk_create(
            Deal(tournament=tournament, order=order, number=number)
            for order, number in enumerate(numbers, 1)
        )


def edit(
    *,
    tournament: Tournament,
    player: User,
    starts_at: datetime | timedelta | None = None,
    asker: Asker = SITE,
    **asked: Any,
) -> None:
    ORGANISING.hit(player.pk)
    require_organiser(tournament, player)
    require_phase(tournament, Phase.SCHEDULED)
    if starts_at:
        require_a_start_to_come(_instant(starts_at))
    wanted = Tournament(**tournament.terms())
    set_terms(wanted, asked)
    is_dealt = (wanted.deal_count, wanted.difficulty) == _dealing(tournament)
    numbers = None if is_dealt else draw_deals(wanted, asker)
    with locked(tournament):
        require_phase(tournament, Phase.SCHEDULED)
        change_terms(tournament, wanted, _instant(starts_at or tournament.starts_at), numbers)


def change_terms(
    tournament: Tournament, wanted: Terms, starts_at: datetime, numbers: list[int] | None
) -> None:
    """For a locked tournament that has not started."""
    if not numbers and (wanted.deal_count, wanted.difficulty) != _dealing(tournament):
        raise ConflictError("changed", _("Somebody changed its deals just now. Try again."))
    entrants = tournament.entries.entered().count()
    if entrants > wanted.max_entrants:
        counts = {"most": number_text(wanted.max_entrants), "count": number_text(entrants)}
        detail = _("Rounds take %(most)s entrants, and %(count)s have joined.") % counts
        raise ConflictError("tournament_full", detail)
    delay, agreed = wanted.broadcast_delay_s, tournament.broadcast_delay_s
    if entrants and delay and (agreed is None or delay < agreed):
        detail = _("Its entrants have not agreed to that broadcast. Make a new tournament for it.")
        raise ConflictError("not_agreed", detail)
    if starts_at != tournament.starts_at:
        # Translators: name is a tournament's.
        moved = gettext_lazy("%(name)s now starts at another time.")
        running.call_entrants(tournament, running.about(wanted, moved))
    for name, value in wanted.terms().items():
        setattr(tournament, name, value)
    schedule(tournament, starts_at, numbers)
    publish(tournament.topic, "changed")


def remove(*, tournament: Tournament, player: User, username: str) -> None:
    ORGANISING.hit(player.pk)
    require_organiser(tournament, player)
    with locked(tournament):
        require_phase(tournament, Phase.SCHEDULED, Phase.RUNNING)
        entry = tournament.entries.filter(player__in=User.objects.named(username)).first()
        if entry is None:
            raise NotFoundError("not_entered", _("Nobody of that name has entered."))
        if entry.player == player:
            raise ConflictError("yourself", _("That is you. Leave the tournament instead."))
        take_out(tournament, entry)
        removed = gettext_lazy("You have been removed from %(name)s.")
        tell(entry.player, running.about(tournament, removed))


def take_out(tournament: Tournament, entry: Entry) -> None:
    """Of a locked tournament."""
    tournament.entries.filter(pk=entry.pk).update(removed=True)
    _cut_short(tournament, tournament.running_games.filter(player=entry.player_id))
    place_everyone(tournament)
    running.advance(tournament)  # A round may have been waiting for them alone.
    publish(tournament.topic, "changed")


def cancel(*, tournament: Tournament, reason: str) -> None:
    """End it with no result. Games that were won in it stay won."""
    with locked(tournament):
        require_phase(tournament, Phase.SCHEDULED, Phase.RUNNING)
        tournament.cancelled_at, tournament.cancel_reason = timezone.now(), reason[:500]
        _cut_short(tournament, tournament.running_games)
        running.reveal(tournament, tournament.cancelled_at)
        tournament.save()
        publish(tournament.topic, "changed")
        # Translators: name is a tournament's.
        cancelled = gettext_lazy("%(name)s has been cancelled.")
        running.call_entrants(tournament, running.about(tournament, cancelled))


def _cut_short(tournament: Tournament, games: GameQuerySet) -> None:
    """It is no fault of their players, so they count for nothing."""
    games.update(rankable=False)
    running.end_games(tournament, list(games.only("closes_at")), timezone.now())


def _time_rounds(terms: Terms, *, share_out: bool) -> None:
    """With `share_out`, the rounds and their breaks divide the duration between them."""
    if not share_out and not terms.time_limit_s:
        raise MalformedError(
            "malformed", _("Give time_limit_s for a round, or duration_s for all.")
        )
    rounds = terms.deal_count
    each_s = terms.duration_s // rounds if share_out else terms.time_limit_s
    terms.break_s = terms.break_s or max(SHORTEST_BREAK_S, min(USUAL_BREAK_S, each_s // 10))
    breaks_s = terms.break_s * (rounds - 1)
    if share_out:
        share_s = (terms.duration_s - breaks_s) // rounds
        terms.time_limit_s = max(SHORTEST_LIMIT_S, min(LONGEST_LIMIT_S, share_s))
    terms.duration_s = terms.time_limit_s * rounds + breaks_s


def _dealing(terms: Terms) -> tuple[int, str]:
    return terms.deal_count, terms.difficulty


def _instant(start: datetime | timedelta) -> datetime:
    return timezone.now() + start if isinstance(start, timedelta) else start
