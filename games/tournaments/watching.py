"""What those who are not at the table see of the play: the leaders' lines, and some boards.

It reads the games of a few leaders, so its size does not grow with the field.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.engine import DECK
from games.records.delayed import boards_at
from games.records.models import MILLISECOND, Game, Standing
from games.tournaments.models import Entry, Tournament
from games.tournaments.models.entries import Outcome, Result

LINES, BOARDS = 8, 4
LINGER = timedelta(seconds=4)
"""A board stays on show this long after its game's end, and then makes way for another."""
POINTS_A_LINE = 64
DETAILED_DEALS = 8
"""In a longer open tournament, a deal that has ended is one step, and its game is not read."""

_NOT_COUNTED = (Outcome.WAITING, Outcome.VOIDED)
_GAMES = Game.objects.only(
    *("version", "status", "home", "home_over_time", "time_ms"),
    *("started_at", "closes_at", "ended_at", "player"),
)

Points = list[list[int]]


def at_the_table(tournament: Tournament, player_ids: Collection[int]) -> set[int]:
    """Those of these players who are shown none of it."""
    running = tournament.running_games.filter(player__in=player_ids)
    return set(running.values_list("player", flat=True))


def watching_json(tournament: Tournament, order: int | None = None) -> dict[str, Any]:
    """Of rounds, the latest unless `order` names another. It may replay, so call it unlocked."""
    now, order = timezone.now(), order or tournament.round
    is_running = tournament.round_ends_at is not None and order == tournament.round
    shown: dict[str, Any] = {"round": None, "clock_ms": None, "maximum": len(DECK)}
    shown |= {"leaders": [], "boards": []}
    if not tournament.round or tournament.cancelled_at:
        return shown
    if not tournament.is_rounds:
        maximum = len(DECK) * tournament.deal_count
        return shown | {"maximum": maximum, "leaders": _open_leaders(tournament, now)}
    if is_running and tournament.round_starts_at:
        games = _games(_in_the_round(tournament, tournament.round_starts_at)[:LINES])
    else:
        games = _games(_best_of_the_round(tournament, order))
    is_broadcast = games and order == tournament.round and not tournament.is_over
    return shown | {
        "round": order,
        "clock_ms": games[0].ms_at(now) if games and is_running else None,
        "leaders": [_player_json(game) | _line_json(game) for game in games],
        "boards": _delayed_boards(tournament, games[0].started_at, now) if is_broadcast else [],
    }


def _delayed_boards(
    tournament: Tournament, started_at: datetime, now: datetime
) -> list[dict[str, Any]]:
    """Of the leaders who were still playing then. It runs on into the break, to show the finish."""
    then = now - timedelta(seconds=tournament.broadcast_delay_s or 0)
    if not tournament.broadcast_delay_s or then < started_at:
        return []
    still_playing = Q(game__ended_at=None) | Q(game__ended_at__gt=then - LINGER)
    games = _games(_in_the_round(tournament, started_at).filter(still_playing)[:BOARDS])
    boards = boards_at(games, (then - started_at) // MILLISECOND)
    return [_player_json(game) | {"board": boards[game.pk]} for game in games]


def _in_the_round(tournament: Tournament, started_at: datetime) -> QuerySet[Entry, str]:
    """The ids of its games, the leader's first. A win that is held or void has no place."""
    entries = tournament.entries.listed().filter(game__started_at=started_at)
    counted = entries.exclude(game__standing__in=[Standing.HELD, Standing.VOIDED])
    by_time = F("game__time_ms").asc(nulls_last=True)
    return counted.order_by("-game__home", by_time, "pk").values_list("game", flat=True)


def _best_of_the_round(tournament: Tournament, order: int) -> list[str]:
    """The ids of the best games of a round that has ended."""
    entries = tournament.entries.listed().order_by("pk")
    stored = entries.values_list(f"stored_results__{order - 1}", flat=True)
    placed = [result for row in stored if row and (result := Result(*row)).place]
    placed.sort(key=lambda result: result.place or 0)
    return [result.game for result in placed[:LINES]]


def _games(ids: Iterable[str]) -> list[Game]:
    ids = list(ids)
    games = _GAMES.select_related("player").in_bulk(ids)
    return [games[pk] for pk in ids if pk in games]


def _player_json(game: Game) -> dict[str, Any]:
    return {**game.player.as_json(), "home": game.home, "time_ms": game.time_ms}


def _line_json(game: Game) -> dict[str, Any]:
    return {
        "home_over_time": _thinned(game.home_over_time, POINTS_A_LINE),
        "end_ms": game.ms_at(game.ended_at) if game.ended_at else None,
    }


def _open_leaders(tournament: Tournament, now: datetime) -> list[dict[str, Any]]:
    """Each one's games end to end, since they play at different times of the day."""
    entries = tournament.entries.listed().filter(played__gt=0).select_related("player")
    leaders = list(entries.order_by("-won", "time_ms", "-game__home", "pk")[:LINES])
    is_detailed = tournament.deal_count <= DETAILED_DEALS
    results = [result for entry in leaders for result in entry.results.values()]
    games = _GAMES.in_bulk([r.game for r in results if is_detailed or r.outcome == Outcome.PLAYING])
    most = POINTS_A_LINE // min(tournament.deal_count, DETAILED_DEALS)

    lines = []
    for entry in leaders:
        line: Points = []
        clock_ms = total = 0
        for result in entry.results.values():
            points, length_ms = [[result.time_ms, result.home]], result.time_ms
            if game := games.get(result.game):
                points = _thinned(game.home_over_time, most)
                if result.outcome == Outcome.PLAYING:
                    length_ms = game.ms_at(game.ended_at or min(now, game.closes_at or now))
            if points and result.outcome not in _NOT_COUNTED:
                line += [[clock_ms + ms, total + home] for ms, home in points if ms or home]
                total += points[-1][1]
            clock_ms += length_ms
        figures = {"home": total, "time_ms": None, "home_over_time": line, "end_ms": clock_ms}
        lines.append(entry.player.as_json() | figures)
    return lines


def _thinned(points: Points, most: int) -> Points:
    """Evenly, and never without the last."""
    step = -(-len(points) // most) or 1
    return [*points[step - 1 : -1 : step], *points[-1:]]
