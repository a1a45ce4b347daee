"""Racing the recording of a won game."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from common.errors import ConflictError
from common.language import number_text
from games.races.models import Entrant, Race
from games.races.services.lobby import open_room
from games.races.services.starting import start
from games.records.models import Game, Standing, Status

MAX_GHOST_COMMANDS = 5000
SHORTEST_LIMIT_S, LONGEST_LIMIT_S = 15 * 60, 2 * 3600


def require_raceable(game: Game) -> None:
    if game.status != Status.WON:
        raise ConflictError("not_won", _("Only a game that was won can be raced."))
    if game.is_private:
        raise ConflictError("still_private", _("This game can be raced once its event is over."))
    if game.standing == Standing.VOIDED:
        raise ConflictError("voided", _("A moderator voided this win, so it cannot be raced."))
    if not game.time_ms:
        raise ConflictError("no_timing", _("An imported game has no timing to race against."))
    if game.version > MAX_GHOST_COMMANDS:
        detail = ngettext(
            "A ghost has at most %(count)s command.",
            "A ghost has at most %(count)s commands.",
            MAX_GHOST_COMMANDS,
        )
        raise ConflictError("too_long", detail % {"count": number_text(MAX_GHOST_COMMANDS)})


def race_ghost(*, game: Game, player: User) -> Race:
    """A race of two, already counting down."""
    require_raceable(game)
    twice_its_time_s = (game.time_ms or 0) // 500
    race = open_room(
        host=player,
        others=[Entrant(ghost=game, ready=True)],
        deal=game.deal,
        picked=False,
        countdown_s=3,
        time_limit_s=min(max(twice_its_time_s, SHORTEST_LIMIT_S), LONGEST_LIMIT_S),
    )
    start(race=race, player=player)
    return race
