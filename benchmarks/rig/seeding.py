"""Run in a site's environment, to fill it faster than its routes could. It prints JSON.

python -m benchmarks.rig.seeding players COUNT
python -m benchmarks.rig.seeding races DEAL,NAME,NAME...  ...
python -m benchmarks.rig.seeding copies GAME,COUNT  ...
"""

import json
import sys
from copy import copy
from datetime import timedelta
from io import StringIO

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.contrib import auth  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402

from accounts.models import User  # noqa: E402
from games.races.models import Entrant  # noqa: E402
from games.races.services.lobby import open_room  # noqa: E402
from games.races.services.starting import start  # noqa: E402
from games.records.models import Game  # noqa: E402


def sign_up(name: str) -> str:
    """Returns the key of a session in which the player is signed in."""
    user, session = User.objects.create_user(name), SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


def start_race(deal: str, *names: str) -> str:
    host, *others = User.objects.filter(username__in=names)
    race = open_room(host=host, deal=int(deal), countdown_s=3, time_limit_s=7200)
    Entrant.objects.bulk_create(Entrant(race=race, player=other, ready=True) for other in others)
    start(race=race, player=host)
    return race.code


def copy_game(game_id: str, count: str) -> None:
    """As its player's earlier games, one an hour, each under another deal's number."""
    game = Game.objects.get(pk=game_id)
    copies = [copy(game) for _ in range(int(count))]
    for number, other in enumerate(copies, start=1):
        other.pk, other.deal = Game().pk, game.deal + number
        other.started_at -= timedelta(days=1, hours=number)
        other.ended_at -= timedelta(days=1, hours=number)
    Game.objects.bulk_create(copies)
    joined = min(each.started_at for each in (game, *copies))
    User.objects.filter(pk=game.player_id).update(date_joined=joined)


with transaction.atomic():
    match sys.argv[1:]:
        case ["players", count]:
            names = (f"racer{number}" for number in range(int(count)))
            print(json.dumps({name: sign_up(name) for name in names}))
        case ["races", *races]:
            print(json.dumps([start_race(*race.split(",")) for race in races]))
        case ["copies", *games]:
            print(json.dumps([copy_game(*game.split(",")) for game in games]))
            call_command("rebuild_boards", stdout=StringIO())
