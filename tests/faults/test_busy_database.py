"""The watchdog cuts off what waits for a frozen PostgreSQL, but never for a live one."""

import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from freecell_site import watchdog
from games.records.models import Game
from tests.support.players import start
from tests.support.races import Remote
from tests.support.server import wait_for

WAITING = (
    "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
)
END_THE_IDLE = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND state = 'idle'
"""


def test_a_move_waits_for_a_lock_even_when_every_idle_connection_is_ended(postgres, server, alice):
    game, player = start(alice), Remote(server, alice)
    with ThreadPoolExecutor() as pool:
        with transaction.atomic(), connection.cursor() as cursor:
            Game.objects.select_for_update().get(pk=game.pk)
            move = pool.submit(
                player.post, f"/api/v1/games/{game.pk}/moves/", version=0, moves=["1a"]
            )
            wait_for(lambda: cursor.execute(WAITING).fetchone(), "the move to wait")
            cursor.execute(END_THE_IDLE)
            time.sleep(watchdog.ASK_EVERY_S + watchdog.PATIENCE_S + 2)
            assert not move.done()
        assert move.result().json()["version"] == 1
    connection.close()
    connection.close_pool()  # This process's idle connections have been ended too.
    assert player.http.get("/readyz").json()["status"] == "ok"
