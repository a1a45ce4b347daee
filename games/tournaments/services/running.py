"""Starting, advancing and ending a tournament, with nobody asking.

Each step is one transaction that also sets the next `due_at`, so a restart loses nothing.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Count, Max, Min, ProtectedError, Q
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrPromise

from accounts.notifications import notify
from common.broadcasts import publish
from common.errors import TooFastError, UnavailableError
from common.language import filled, in_every_language
from common.outages import logging_failures
from games import engine
from games.analysis.facts import facts_of
from games.records.models import Game, GameQuerySet, Kind
from games.records.services import abandon, new_game, start_games
from games.tournaments import scoring
from games.tournaments.models import Deal, Entry, Terms, Tournament
from games.tournaments.models.entries import TOTALS, EntryQuerySet, Result
from games.tournaments.services.locking import locked
from games.tournaments.services.results import note_games, place_everyone

CLAIM = timedelta(seconds=5)
FIRST_MOVE, WAIT_FOR_THE_IDLE = timedelta(seconds=60), timedelta(seconds=20)
"""A round ends without those who have not moved: no sooner than the first after its start, and
the second after the last of the others is done."""
TOURNAMENTS_A_TURN = 100
PARS_A_TURN = 48
# Translators: name is a tournament's.
HAS_STARTED = gettext_lazy("%(name)s has started.")

_MOVING = Q(ended_at=None, version__gt=0, player__is_active=True)
"""The games that a round waits for in full."""


def meet_tournament_deadlines() -> None:
    due = Tournament.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for tournament in due[:TOURNAMENTS_A_TURN]:
        with logging_failures(f"The deadline of tournament {tournament.code}"):
            advance_if_due(tournament)


def advance_if_due(tournament: Tournament) -> None:
    """Of all who find it due at once, one does the work and none waits for it."""
    row, now = Tournament.objects.filter(pk=tournament.pk), timezone.now()
    is_due = tournament.due_at is not None and tournament.due_at <= now
    if tournament.wait_ends_at and not is_due:  # A first move gives the round its time back.
        is_due = _games_of_the_round(tournament).filter(_MOVING).exists()
    if is_due and row.filter(due_at=tournament.due_at).update(due_at=now + CLAIM):
        advance(tournament)


def advance(tournament: Tournament) -> None:
    """Do all that the time, or the end of a round's last game, calls for. Call it at any time."""
    with locked(tournament):
        if tournament.is_over:
            return
        now, before = timezone.now(), (tournament.round, tournament.round_ends_at)
        if now < tournament.starts_at:
            tournament.due_at = tournament.starts_at
        elif tournament.is_rounds:
            _advance_rounds(tournament, now)
        else:
            _advance_open(tournament, now)
        tournament.save()
        if (tournament.round, tournament.round_ends_at) != before or tournament.is_over:
            publish(tournament.topic, "changed")
        if tournament.finished_at and tournament.series_id:
            delete_if_unused(tournament)
        elif not before[0] and tournament.round and not tournament.is_over:
            call_entrants(tournament, about(tournament, HAS_STARTED))


def delete_if_unused(tournament: Tournament) -> bool:
    """Unless somebody entered it, or a report or the moderation log names it."""
    with suppress(ProtectedError):
        if not tournament.entries.exists():
            Tournament.objects.filter(pk=tournament.pk).delete()
            return True
    return False


def note_the_end_of(game: Game) -> None:
    """In an open tournament this reads and writes one entry, however many there are."""
    tournament = Tournament.objects.filter(code=game.event).first()
    if tournament is None:
        return
    with locked(tournament):
        entries = list(tournament.entries.filter(player=game.player_id))
        if not note_games(entries, [game.pk]):
            return
        if not tournament.round_ends_at or entries[0].game_id != game.pk:
            if tournament.is_rounds or tournament.finished_at:  # It was examined late.
                place_everyone(tournament)
        elif tournament.is_rounds:
            advance(tournament)


def deal_to(entries: Sequence[Entry], tournament: Tournament, order: int, now: datetime) -> None:
    """Their players need no lock, because nobody can have had help with these cards."""
    assert tournament.round_ends_at
    number = tournament.deals.get(order=order).number
    layout, limit = engine.deal(number), timedelta(seconds=tournament.time_limit_s)
    games = []
    for entry in entries:
        entry.game = new_game(
            player=entry.player,
            deal=number,
            layout=layout,
            picked=True,
            secret_deal=True,
            allow_undo=tournament.allow_undo,
            kind=Kind.TOURNAMENT,
            event=tournament.code,
            started_at=now,
            closes_at=min(now + limit, tournament.round_ends_at),
            private_until=tournament.secret_until,
        )
        entry.note(order, Result.of(entry.game))
        games.append(entry.game)
    start_games(*games)
    Entry.objects.save_all(entries, ["game", *TOTALS])


def end_games(tournament: Tournament, games: Sequence[Game], now: datetime) -> None:
    """Nobody waits for the steps that follow each end: a round of 256 would take seconds."""
    for ended_at in {min(game.closes_at or now, now) for game in games}:
        ending = [game for game in games if min(game.closes_at or now, now) == ended_at]
        abandon(*ending, at=ended_at, finish_now=False)
    ids = [game.pk for game in games]
    note_games(list(tournament.entries.filter(game__in=ids)), ids)


def reveal(tournament: Tournament, at: datetime) -> None:
    """The end, by finishing or by being cancelled."""
    tournament.due_at = tournament.round_ends_at = None
    tournament.games.update(private_until=at)
    copies = Game.objects.filter(kind=Kind.SOLO, deal__in=tournament.deals.values("number"))
    copies.filter(private_until__gt=at).update(private_until=at)


def about(terms: Terms, text: StrPromise) -> StrPromise:
    """A notice with its `name` filled in. The name takes the reader's language too."""
    return filled(text, name=lazy(lambda: terms.shown_name, str)())


def call_entrants(tournament: Tournament, text: StrPromise) -> None:
    """As `tell`, but translated once for all: there may be a thousand, and it is locked."""
    texts = in_every_language(text)
    for entry in tournament.entries.taking_part().select_related("player"):
        notify(entry.player, "notice", texts=texts, url=tournament.get_absolute_url())


def still_in(tournament: Tournament) -> EntryQuerySet:
    """Those who may be dealt another game."""
    return tournament.entries.taking_part().filter(
        Q(player__suspended_until=None) | Q(player__suspended_until__lte=timezone.now()),
        out_after=None,
        player__is_active=True,
    )


def work_out_pars() -> None:
    """After the end, so that nothing stored about a deal can give its number away."""
    with suppress(TooFastError, UnavailableError):  # The solver is busy or stuck: next time.
        for deal in Deal.objects.filter(awaits_par=True).order_by("pk")[:PARS_A_TURN]:
            facts_of(deal.number)
            Deal.objects.filter(pk=deal.pk).update(awaits_par=False)


def _advance_open(tournament: Tournament, now: datetime) -> None:
    tournament.round, tournament.round_starts_at = 1, tournament.starts_at
    tournament.round_ends_at = tournament.ends_at
    overdue = tournament.running_games.filter(closes_at__lte=now)
    end_games(tournament, list(overdue.only("closes_at")), now)
    if now >= tournament.ends_at:
        _finish(tournament, tournament.ends_at)
    else:
        first = Min("closes_at", default=tournament.ends_at)
        tournament.due_at = tournament.running_games.aggregate(at=first)["at"]


def _advance_rounds(tournament: Tournament, now: datetime) -> None:
    if tournament.round_ends_at:
        tournament.due_at = _round_over_at(tournament, now)
        if tournament.due_at <= now:
            _end_round(tournament, now)
    elif now >= (tournament.round_starts_at or now):
        _start_round(tournament, now)
    else:
        tournament.due_at = tournament.round_starts_at


def _start_round(tournament: Tournament, now: datetime) -> None:
    """Its clocks start now and not when it fell due, so an outage in a break costs no time."""
    entries = list(still_in(tournament).select_related("player"))
    if not entries:
        return _finish(tournament, now)
    if tournament.knockout and tournament.round:
        gone = tournament.entries.filter(out_after=None).exclude(pk__in=[e.pk for e in entries])
        if gone.update(out_after=tournament.round):
            place_everyone(tournament)
    tournament.round += 1
    tournament.round_starts_at = now
    tournament.round_ends_at = tournament.due_at = now + timedelta(seconds=tournament.time_limit_s)
    return deal_to(entries, tournament, tournament.round, now)


def _round_over_at(tournament: Tournament, now: datetime) -> datetime:
    """As things stand. Those who have made no move keep the rest waiting only a little."""
    assert tournament.round_starts_at
    assert tournament.round_ends_at
    found = _games_of_the_round(tournament).aggregate(
        running=Count("pk", filter=Q(ended_at=None)),
        moving=Count("pk", filter=_MOVING),
        last_end=Max("ended_at"),
    )
    if not found["running"]:
        return now
    if found["moving"] or not found["last_end"]:
        return tournament.round_ends_at
    wait_ends_at: datetime = found["last_end"] + WAIT_FOR_THE_IDLE
    return min(max(wait_ends_at, tournament.round_starts_at + FIRST_MOVE), tournament.round_ends_at)


def _games_of_the_round(tournament: Tournament) -> GameQuerySet:
    assert tournament.round_starts_at
    latest = Game.objects.filter(tournament_entry__tournament=tournament)
    return latest.filter(started_at=tournament.round_starts_at)


def _end_round(tournament: Tournament, now: datetime) -> None:
    # Not only those still running, as one may have been won a moment ago and not be noted yet.
    end_games(tournament, list(_games_of_the_round(tournament).only("closes_at")), now)
    tournament.round_ends_at = None
    tournament.round_starts_at = tournament.due_at = now + timedelta(seconds=tournament.break_s)
    is_last = tournament.round == tournament.deal_count
    if is_last or (tournament.knockout and _drop_the_slowest(tournament) < scoring.FINALISTS):
        _finish(tournament, now)
    else:
        place_everyone(tournament)


def _drop_the_slowest(tournament: Tournament) -> int:
    """Returns how many go on. A held win does: a round that is missed cannot be given back."""
    order = tournament.round
    starters = [entry for entry in tournament.entries.listed() if order in entry.results]
    last = scoring.places_that_stay(len(starters), tournament.deal_count - order)
    places = scoring.places({e.pk: e.results[order] for e in starters}, with_waiting=True)
    staying = [pk for pk, place in places.items() if place <= last]
    tournament.entries.filter(out_after=None).exclude(pk__in=staying).update(out_after=order)
    return len(staying)


def _finish(tournament: Tournament, at: datetime) -> None:
    tournament.finished_at = at
    reveal(tournament, at)
    if tournament.knockout:
        tournament.entries.filter(out_after=None).update(out_after=tournament.round)
    place_everyone(tournament)
    if tournament.entries.filter(played__gt=0).exists():
        tournament.deals.update(awaits_par=True)
