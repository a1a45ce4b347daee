"""Keeping entries in step with their games: as each ends, and when a moderator steps in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from accounts.locks import lock_results
from accounts.models import User
from games.records.models import Game
from games.tournaments import scoring
from games.tournaments.models import Entry, Tournament
from games.tournaments.models.entries import TOTALS, Result

LONG_FIELDS = ("start", "position", "done", "undone", "log", "log_tail", "home_over_time")
_PLACED = [*TOTALS, "last_place", "rank", "season_points"]


def note_games(entries: Sequence[Entry], game_ids: Sequence[str]) -> bool:
    """Copy these games, as they are now, to their entries. Says whether any result changed."""
    games = Game.objects.defer(*LONG_FIELDS).in_bulk(game_ids)
    changed = {}
    for entry in entries:
        for order, old in entry.results.items():
            if old.game in games:
                new = Result.of(games[old.game])._replace(place=old.place, points=old.points)
                if new != old:
                    entry.note(order, new)
                    changed[entry.pk] = entry
    Entry.objects.save_all(changed.values(), TOTALS)
    return bool(changed)


def place_everyone(tournament: Tournament) -> None:
    """Work out the places in the rounds that have ended and, after the end, the ranks."""
    entries = list(tournament.entries.all())
    listed = set(tournament.entries.listed().values_list("pk", flat=True))
    before = {entry.pk: _placed(entry) for entry in entries}
    if tournament.is_rounds:
        _place_rounds(tournament, entries, listed)
    if tournament.finished_at:
        ranks = scoring.ranks(
            {
                e.pk: scoring.merit(e.won, e.time_ms, e.points, e.out_after, e.last_place)
                for e in entries
                if e.pk in listed
            }
        )
        scorers = {e.pk for e in entries if e.pk in listed and (e.won or e.points)}
        for entry in entries:
            entry.rank, entry.season_points = ranks.get(entry.pk), 0
            if entry.pk in scorers:
                field = max(len(scorers), ranks[entry.pk])
                entry.season_points = scoring.season_points(ranks[entry.pk], field)
    Entry.objects.save_all([e for e in entries if _placed(e) != before[e.pk]], _PLACED)


@contextmanager
def repairing_standings(player: User, games: Sequence[Game] | None = None) -> Iterator[None]:
    """Change the standing of these games inside, or else ban, bar or let back their player."""
    theirs = Tournament.objects.filter(pk__in=player.tournament_entries.values("tournament"))
    if games is not None:
        theirs = theirs.filter(code__in=[game.event for game in games])
    with transaction.atomic():
        lock_results()
        tournaments = list(theirs.select_for_update(no_key=True))
        yield
        for tournament in tournaments:
            if games:
                entries = list(tournament.entries.filter(player=player))
                note_games(entries, [game.pk for game in games])
            place_everyone(tournament)
        if games is None:
            theirs.stop_waiting()


def _place_rounds(tournament: Tournament, entries: list[Entry], listed: set[int]) -> None:
    """A round's points depend on how many started it, so a void only moves others up."""
    rounds: dict[int, dict[int, Result]] = defaultdict(dict)
    for entry in entries:
        for order, result in entry.results.items():
            if order < tournament.round or tournament.round_ends_at is None:
                rounds[order][entry.pk] = result
    by_id = {entry.pk: entry for entry in entries}
    for order, results in rounds.items():
        places = scoring.places({pk: result for pk, result in results.items() if pk in listed})
        for pk, result in results.items():
            place = places.get(pk)
            if place != result.place:
                points = scoring.points_for(place, starters=len(results))
                by_id[pk].note(order, result._replace(place=place, points=points))
            if by_id[pk].out_after == order:
                by_id[pk].last_place = place


def _placed(entry: Entry) -> tuple[object, ...]:
    return (list(entry.stored_results), entry.last_place, entry.rank, entry.season_points)
