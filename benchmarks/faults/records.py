"""Run in a site's environment: print what its database holds of every race."""

import json
import time
from typing import Any

import django

django.setup()

from games.leaderboards.models import Win  # noqa: E402
from games.races.models import Entrant, Race, Rating  # noqa: E402
from games.records.models import Game  # noqa: E402


def seat(entrant: Entrant) -> dict[str, Any]:
    game = entrant.game
    rating = Rating.objects.filter(player=entrant.player).first()
    return {
        **{name: getattr(game, name) for name in ("version", "position", "moves", "status")},
        **{name: getattr(game, name) for name in ("start", "home", "time_ms")},
        "log": game.entries(),
        "forfeited": entrant.forfeited,
        "ended_at_us": game.ended_at and round(game.ended_at.timestamp() * 1e6),
        "place": entrant.place,
        "rated_races": rating.races if rating else 0,
        "on_the_boards": Win.objects.filter(game=game).exists(),
    }


def race_json(race: Race) -> dict[str, Any]:
    seats = {entrant.username: seat(entrant) for entrant in race.entrants.all()}
    return {"phase": race.phase, "rated": race.rated, "seats": seats}


# The web processes find the games that a fault cut off within seconds.
deadline = time.monotonic() + 30
while Game.objects.exclude(due_at=None).exists() and time.monotonic() < deadline:
    time.sleep(0.2)
print(json.dumps({race.code: race_json(race) for race in Race.objects.all()}))
