"""Run in a site's environment by `benchmarks.load.tournament`. It prints JSON.

python -m benchmarks.load.tournament_data open ENTRANTS,NAME...  ...
python -m benchmarks.load.tournament_data deal CODE,NAME...  ...
python -m benchmarks.load.tournament_data finish CODE
python -m benchmarks.load.tournament_data round ENTRANTS ...
"""

import json
import random
import sys
import time
from datetime import timedelta
from typing import Any

import django

django.setup()

# ruff: noqa: E402
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from benchmarks.boards_data import insert
from games.engine import parse_command
from games.leaderboards.models import Win
from games.records.models import Game, Kind, Standing
from games.records.services import new_game
from games.records.services.playing import advance
from games.tournaments.models import Entry, Format, Tournament
from games.tournaments.models.entries import TOTALS, Outcome, Result
from games.tournaments.models.terms import MAX_DEALS
from games.tournaments.services import running
from games.tournaments.services.organising import schedule, set_terms
from tests.support.lines import WINNING_LINES

DEALS_LEFT = 4
"""For the players who have a session. The other entrants have played all 48."""
THINKING = timedelta(minutes=5)
"""Games are dealt this long ago, so that fair play passes a win that comes at once."""


def make(entrants: int, names: list[str], **terms: Any) -> Tournament:
    """Due to start. Its deals are in the first million and not among the impossible eight."""
    tournament = Tournament(name="Benchmark", deal_count=MAX_DEALS)
    set_terms(tournament, {"time_limit_s": 7200, **terms})
    first = 20_000 + 100 * Tournament.objects.count()
    schedule(tournament, timezone.now() - timedelta(days=1), list(range(first, first + MAX_DEALS)))
    others = [f"{tournament.code}-{number}" for number in range(entrants - len(names))]
    User.objects.bulk_create(User(username=name, name_key=name_key(name)) for name in others)
    players = User.objects.filter(username__in=[*names, *others])
    Entry.objects.bulk_create(Entry(tournament=tournament, player=player) for player in players)
    return tournament


def open_one(entrants: str, *names: str) -> str:
    """Each result has a game as wide as a real one, and the first deal has its board."""
    tournament = make(int(entrants), list(names), format=Format.OPEN, duration_s=7 * 24 * 3600)
    running.advance(tournament)
    game = new_game(
        player=User(pk=0),
        deal=617,
        kind=Kind.TOURNAMENT,
        event=tournament.code,
        started_at=tournament.starts_at,
        private_until=tournament.secret_until,
    )
    advance(game, list(map(parse_command, WINNING_LINES[617])), at=game.started_at + THINKING)
    game.standing, game.due_at = Standing.COUNTED, None

    entries = list(tournament.entries.select_related("player"))
    for entry in entries:
        played = MAX_DEALS - DEALS_LEFT * (entry.player.username in names)
        results = (
            Result(f"{entry.pk}x{order}", Outcome.WON, random.randint(60_000, 400_000), 60, 52)
            for order in range(1, played + 1)
        )
        *entry.stored_results, last = results
        entry.note(played, last)
        entry.game_id = last.game
    Entry.objects.save_all(entries, ["game", *TOTALS])
    source = f"tournaments_entry WHERE tournament_id = {tournament.pk}"
    for deal in tournament.deals.all():
        row = {"player": "player_id", "deal": str(deal.number)}
        game_id = f"id || 'x{deal.order}'"
        insert(game, f"{source} AND played >= {deal.order}", id=game_id, **row)
        if deal.order == 1:
            win = Win(listed=True, achieved_at=game.ended_at, first_attempt=True, no_undo=True)
            insert(win, source, game=game_id, time_ms="time_ms / won", moves="60", **row)
    return tournament.code


def deal(code: str, *names: str) -> int:
    """Gives these players their next deal, and returns its number."""
    tournament = Tournament.objects.get(code=code)
    entries = list(tournament.entries.filter(player__username__in=names))
    order = max(entry.played for entry in entries) + 1
    running.deal_to(entries, tournament, order, timezone.now() - THINKING)
    return tournament.deals.get(order=order).number


def finish(code: str) -> int:
    """Returns its first deal's number."""
    tournament = Tournament.objects.get(code=code)
    now = timezone.now()
    tournament.running_games.update(closes_at=now)
    Tournament.objects.filter(code=code).update(
        duration_s=(now - tournament.starts_at) // timedelta(seconds=1)
    )
    running.advance(tournament)
    tournament.deals.update(awaits_par=False)  # Or the solver would work during the measure.
    return tournament.deals.get(order=1).number


def start_a_round(entrants: str) -> dict[str, float]:
    tournament = make(int(entrants), [], format=Format.ROUNDS)
    before = time.process_time()
    with CaptureQueriesContext(connection) as queries:
        running.advance(tournament)
    cpu_ms = 1000 * (time.process_time() - before)
    starts = list(Game.objects.filter(event=tournament.code).values_list("started_at", flat=True))
    batches = sum(query["sql"].startswith("INSERT") for query in queries)
    return {
        "queries": len(queries) - batches,
        "batches": batches,
        "cpu_ms": cpu_ms,
        "games": len(starts),
        "instants": len(set(starts)),
    }


if __name__ == "__main__":
    random.seed(1)
    job = {"open": open_one, "deal": deal, "finish": finish, "round": start_a_round}[sys.argv[1]]
    with transaction.atomic():
        print(json.dumps([job(*each.split(",")) for each in sys.argv[2:]]))
    if job in (open_one, finish):
        connection.cursor().execute("ANALYZE")
