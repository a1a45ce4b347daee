"""Routes inside one room. Each answers with the race as the caller may see it."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import friends
from accounts.api.access import caller
from common.api import validated
from games.races.access import visible_race
from games.races.api import shapes
from games.races.api.shared import acting_in, arriving_player, race_response
from games.races.models import Phase
from games.races.services import finishing, invitations, lobby, starting
from games.races.services.changing import require_phase
from games.races.services.rematch import rematch as next_race


@extend_schema(request=shapes.TermsSerializer, responses=shapes.RaceSerializer)
@api_view(["GET", "PATCH"])
def race(request: Request, code: str) -> Response:
    """The race. In the lobby its host may change the terms, which makes everyone unready."""
    if request.method != "PATCH":
        return race_response(visible_race(code, caller(request)), caller(request))
    race, player = acting_in(request, code)
    lobby.change_terms(race=race, player=player, **validated(shapes.TermsSerializer, request.data))
    return race_response(race, player)


@extend_schema(request=shapes.NicknameSerializer, responses=shapes.RaceSerializer)
@api_view(["POST"])
def join(request: Request, code: str) -> Response:
    """Take a seat. A visitor becomes a guest."""
    race = visible_race(code, caller(request))
    if caller(request) is None:
        require_phase(race, Phase.LOBBY)
    player = arriving_player(request)
    lobby.join(race=race, player=player)
    return race_response(race, player)


@extend_schema(request=shapes.ReadySerializer, responses=shapes.RaceSerializer)
@api_view(["POST"])
def ready(request: Request, code: str) -> Response:
    """Say that the caller is ready, or no longer is."""
    race, player = acting_in(request, code)
    lobby.set_ready(race=race, player=player, **validated(shapes.ReadySerializer, request.data))
    return race_response(race, player)


@extend_schema(request=shapes.StartSerializer, responses=shapes.RaceSerializer)
@api_view(["POST"])
def start(request: Request, code: str) -> Response:
    """The host starts the countdown, once there are two entrants and the others are ready."""
    race, player = acting_in(request, code)
    starting.start(race=race, player=player, **validated(shapes.StartSerializer, request.data))
    return race_response(race, player)


@extend_schema(request=None, responses=shapes.RaceSerializer)
@api_view(["POST"])
def forfeit(request: Request, code: str) -> Response:
    """Give up, and place last."""
    race, player = acting_in(request, code)
    finishing.forfeit(race=race, player=player)
    return race_response(race, player)


@extend_schema(request=None, responses=shapes.RaceSerializer)
@api_view(["POST"])
def leave(request: Request, code: str) -> Response:
    """Free a seat in the lobby, forfeit a game still being played, or skip the rematch."""
    race, player = acting_in(request, code)
    lobby.leave(race=race, player=player)
    return race_response(race, player)


@extend_schema(request=None, responses=shapes.RaceSerializer)
@api_view(["POST"])
def rematch(request: Request, code: str) -> Response:
    """The next race in this room, the same one for all who ask."""
    race, player = acting_in(request, code)
    return race_response(next_race(race=race, player=player), player)


@extend_schema(request=shapes.UsernameSerializer, responses=shapes.RaceSerializer)
@api_view(["POST"])
def remove(request: Request, code: str) -> Response:
    """The host takes a player or a bot out of the lobby."""
    race, player = acting_in(request, code)
    lobby.remove(race=race, player=player, **validated(shapes.UsernameSerializer, request.data))
    return race_response(race, player)


@extend_schema(request=shapes.BotSerializer, responses=shapes.RaceSerializer)
@api_view(["POST"])
def add_bot(request: Request, code: str) -> Response:
    """The host seats a pace bot, which makes the race unrated."""
    race, player = acting_in(request, code)
    lobby.add_bot(race=race, player=player, **validated(shapes.BotSerializer, request.data))
    return race_response(race, player)


@extend_schema(request=shapes.UsernameSerializer, responses=shapes.RaceSerializer)
@api_view(["POST"])
def invite(request: Request, code: str) -> Response:
    """Invite a friend, who sees it at once on whatever page they have open."""
    race, player = acting_in(request, code)
    friend = friends.player_named(validated(shapes.UsernameSerializer, request.data)["username"])
    invitations.invite(race=race, player=player, friend=friend)
    return race_response(race, player)


@extend_schema(request=None, responses=shapes.RaceSerializer)
@api_view(["POST"])
def decline(request: Request, code: str) -> Response:
    """Turn an invitation down."""
    race, player = acting_in(request, code)
    invitations.decline(race=race, player=player)
    return race_response(race, player)
