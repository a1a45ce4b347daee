"""Fills an empty PostgreSQL database for `benchmarks.boards`, which runs it once for each size.

Games are written in SQL, in the order in which they were played, each as wide as a real one. The
boards' rows are then derived by the site's own tally.
"""

import itertools
import json
import math
import random
import sys
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import django
from django.core.management import call_command
from django.db import connection, models
from django.test import Client

django.setup()

# ruff: noqa: E402
from accounts.models import Friendship, User
from accounts.names import name_key
from common.days import today
from games.engine import parse_command
from games.leaderboards.boards import daily_board, deal_board, score_board
from games.leaderboards.models import Measure, Period, Score, Win
from games.leaderboards.ranking import PAGE_SIZE, Board
from games.leaderboards.tally import COUNTED_FIELDS, Tally
from games.races.models import Entrant, Race, Rating
from games.records import services
from games.records.models import Game
from games.records.services.playing import advance
from games.tournaments.models import Daily
from tests.support.lines import WINNING_LINES

GAMES_A_PLAYER = 10
PAST_DAILIES = 30
BATCH = 2000
VIEWERS = 100

SKEWED_PLAYER = "1 + floor({players} * random() ^ 2)::int"
"""Player 1 is the busiest, with 1,000 games among 10,000 players and 3,200 among 100,000."""


def insert(template: models.Model, source: str, **expressions: str) -> None:
    """A copy of `template` for each row of `source`, with those fields given in SQL instead."""
    columns, values, parameters = [], [], []
    for field in template._meta.concrete_fields:
        if isinstance(field, models.BigAutoField) and field.name not in expressions:
            continue
        columns.append(f'"{field.column}"')
        values.append(expressions.get(field.name, "%s"))
        if field.name not in expressions:
            parameters.append(field.get_db_prep_save(field.pre_save(template, True), connection))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {template._meta.db_table} ({', '.join(columns)}) "
            f"SELECT {', '.join(values)} FROM {source} ON CONFLICT DO NOTHING",
            parameters,
        )


def add_players(players: int) -> None:
    """One in ten is a guest and one in 200 is banned. Each has ten friends, half have a rating."""
    names = {n: f"player{n}" for n in range(1, players + 1)}
    users = (
        User(username=name, name_key=name_key(name), is_guest=n % 10 == 7, is_active=n % 200 != 199)
        for n, name in names.items()
    )
    User.objects.bulk_create(users, batch_size=BATCH)
    insert(
        Friendship(accepted=True),
        f"generate_series(1, {players}) n, generate_series(1, 5) k",
        asker="n",
        asked=f"1 + mod(n + k * k * 13, {players})",
    )
    insert(
        Rating(races=20),
        f"generate_series(1, {players}) n WHERE n = 1 OR mod(n, 2) = 0",
        player="n",
        shown="1000 + 500 * (random() + random())",
        last_race_at="now() - random() * interval '300 days'",
    )


def add_games(players: int) -> None:
    """A tenth of the players try today's daily, and one game in a hundred is on deal 1."""
    insert(
        Daily(),
        f"generate_series(0, {PAST_DAILIES}) n",
        day="current_date - n",
        deal="5000000000 + n",
    )
    dailies = f"""
        SELECT player, deal, day::text AS event, day + interval '1 day' AS private_until,
            day + random() * least(interval '23 hours', now() - day) AS at
        FROM tournaments_daily, generate_series(1, {players}) player
        WHERE mod(player, CASE WHEN day = current_date THEN 10 ELSE 50 END) = 1"""
    others = GAMES_A_PLAYER * players - players // 10 - PAST_DAILIES * players // 50
    solo = f"""
        SELECT {SKEWED_PLAYER.format(players=players)},
            CASE WHEN n <= {players // 10} THEN 1 ELSE 1 + floor(random() * 32000)::int END,
            '', NULL, now() - random() ^ 2 * interval '365 days'
        FROM generate_series(1, {others}) n"""
    insert(
        _real_game(),
        f"""(SELECT *, random() < 0.8 AS won, (40000 + 900000 * random() * random())::int AS ms
            FROM ({dailies} UNION ALL {solo}) games ORDER BY at) games""",
        **{name: name for name in ("player", "deal", "event", "private_until")},
        id="substr(md5(random()::text), 1, 12)",
        kind="CASE WHEN event = '' THEN 'solo' ELSE 'daily' END",
        picked="deal > 1",
        secret_deal="event <> ''",
        status="CASE WHEN won THEN 'won' ELSE 'abandoned' END",
        started_at="at - ms * interval '1 millisecond'",
        ended_at="at",
        time_ms="CASE WHEN won THEN ms END",
        moves="38 + 80 * random() * random()",
        undos="floor(4 * random() * random())",
        first_attempt="event <> '' OR random() < 0.8",
        assisted="random() < 0.05",
    )


def add_rated_races(players: int) -> None:
    """Only what the rating chart reads: as many races as players, with two seats each."""
    races = f"generate_series(1, {players}) n"
    insert(
        Race(host_id=1, picked=True, rated=True),
        races,
        code="'r' || n",
        **dict.fromkeys(("finished_at", "rated_at"), f"now() - ({players} - n) * interval '5 min'"),
    )
    insert(
        Entrant(rated=True, rating_before=1500),
        f"{races}, generate_series(1, 2) seat",
        race="n",
        player=SKEWED_PLAYER.format(players=players),
        rating_after="1450 + 100 * random()",
    )


def derive_boards(players: int) -> None:
    """As `rebuild_boards` does, but many players at a time and without locks."""
    for first in range(1, players + 1, BATCH):
        users = User.objects.filter(pk__gte=first, pk__lt=first + BATCH)
        tallies = {user.pk: Tally(user) for user in users}
        games = Game.objects.filter(player__in=users).only(*COUNTED_FIELDS)
        for game in games.order_by("ended_at", "pk"):
            tallies[game.player_id].add(game)
        _copy(Win, itertools.chain(*(tally.new_wins for tally in tallies.values())))
        _copy(Score, itertools.chain(*(tally.current_scores() for tally in tallies.values())))
    insert(
        Score(board=Measure.RATING),
        "races_rating JOIN accounts_user ON id = player_id",
        player="player_id",
        listed="is_active AND NOT is_guest",
        achieved_at="last_race_at",
        value="shown",
    )


def _copy(model: type[models.Model], rows: Iterable[Any]) -> None:
    names = [field.attname for field in model._meta.concrete_fields if field.name != "id"]
    statement = f"COPY {model._meta.db_table} ({', '.join(names)}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row([getattr(row, name) for name in names])


def _real_game() -> Game:
    game = services.new_game(player=User(pk=1), deal=1)
    commands = [parse_command(move) for move in WINNING_LINES[1]]
    advance(game, commands, at=game.started_at + timedelta(seconds=100))
    game.standing, game.due_at = "counted", None
    return game


def _sql(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


def crowds() -> dict[str, Any]:
    """For each board, its number of pages and some of its players, signed in, from all ranks."""
    boards: dict[str, Board[Any]] = {
        **{measure: score_board(measure) for measure in Measure},
        "week": score_board(Measure.WINS, Period.WEEK),
        "deal": deal_board(1),
        "daily": daily_board(today()),
    }
    found = {}
    for name, board in boards.items():
        players = sorted(set(board.results.filter(listed=True).values_list("player", flat=True)))
        sample = random.Random(name).sample(players, min(VIEWERS, len(players)))
        viewers = [(user.username, _session(user)) for user in User.objects.filter(pk__in=sample)]
        found[name] = {"pages": math.ceil(len(players) / PAGE_SIZE), "viewers": viewers}
    return found


def _session(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def main(players: int) -> None:
    call_command("migrate", verbosity=0)
    if not User.objects.exists():
        print(f"Making {players:,} players and their games", file=sys.stderr)
        _sql("SELECT setseed(0.617)")
        add_players(players)
        add_games(players)
        add_rated_races(players)
        _sql("ANALYZE")
        derive_boards(players)
        _sql("VACUUM ANALYZE")
    print(json.dumps(crowds()))


if __name__ == "__main__":
    main(int(sys.argv[1]))
