"""The lock order. A transaction takes what it needs from the top down, so none can deadlock.

1. Players, all in one call of `lock_players`.
2. The site's results, with `lock_results`: to change ratings or a series, or to lock more than
   one race or tournament.
3. A club, with `clubs.services.lock_club`. Whatever may close it takes 2 first.
4. Races and tournaments, with `races.services.changing` and `tournaments.services.locking`.
5. Games, and all other rows.

Saving a user's standing takes 1 and 2, to put them on or off the boards.
Changing a username comes last, because it makes every new row that names the player wait.
Nothing replays a game, searches or broadcasts while it holds a lock.
"""

import zlib

from django.db import connection

from accounts.models import User

_RESULTS = zlib.crc32(b"freecell results")


def lock_players(*ids: int) -> list[User]:
    """Returns them as they are now, by id."""
    return list(User.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))


def lock_results() -> None:
    """SQLite needs nothing: each transaction there has the whole database."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_RESULTS])
