from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller, calling_player, starting_nothing
from accounts.limits import Limit
from accounts.players import player_or_new_guest
from accounts.tickets import holder_of
from common.api import validated
from common.errors import ConflictError, NotFoundError
from games import engine
from games.records import services
from games.records.log import Entry
from games.records.lookups import own_game, visible_game
from games.records.models import Game, Kind
from games.records.payloads import game_json, position_json, record_json
from games.records.refusals import explained
from games.records.serializers import (
    BatchSerializer,
    DealSerializer,
    GameSerializer,
    NewGameSerializer,
    OfflineGameSerializer,
    RecordSerializer,
    batch_reader,
)
from games.records.services.dealing import POOLS, pick_deal

BATCHES = Limit("batches of moves", "400/10 seconds", gettext_lazy("Too many batches of moves."))


@extend_schema(responses=DealSerializer)
@api_view(["GET"])
def deal(request: Request, number: int) -> Response:
    """The cards of a numbered deal."""
    try:
        position = engine.deal(number)
    except engine.NoSuchDealError as error:
        raise NotFoundError(error.code, explained(error)) from None
    return Response({"number": number, "columns": position_json(position)["columns"]})


@extend_schema(request=NewGameSerializer, responses={201: GameSerializer})
@api_view(["POST"])
def games(request: Request) -> Response:
    """Start a game, abandoning the caller's running solo one. A visitor becomes a guest."""
    wish = validated(NewGameSerializer, request.data)
    game = services.new_game(
        player=player_or_new_guest(request),
        deal=wish["deal"] or pick_deal(POOLS[wish["pool"]]),
        picked=wish["deal"] is None,
        autoplay=wish["autoplay"],
        free_cells=wish["free_cells"],
    )
    services.start_solo_game(game=game, give_up=wish["give_up"])
    return Response(game_json(game), status=201)


@extend_schema(request=OfflineGameSerializer, responses={200: GameSerializer, 201: GameSerializer})
@api_view(["POST"])
def offline_game(request: Request) -> Response:
    """Store a game that was dealt and played without the server. It is never ranked.

    Sending it again answers 200, and adds only the commands that are new.
    """
    sent = validated(OfflineGameSerializer, request.data)
    player = holder_of(sent.pop("ticket"), request._request)
    entries = [Entry(**entry) for entry in sent.pop("commands")]
    game, is_new = services.store_offline_game(player=player, entries=entries, **sent)
    return Response(game_json(game), status=201 if is_new else 200)


@extend_schema(responses=RecordSerializer)
@api_view(["GET"])
def current_game(request: Request) -> Response:
    """The record of the caller's running solo game."""
    player = caller(request)
    game = Game.objects.filter(player=player).running_solo().first() if player else None
    if game is None:
        raise NotFoundError("no_running_game", _("You have no game in progress."))
    return Response(record_json(game, player))


@extend_schema(responses=GameSerializer)
@api_view(["GET"])
def game(request: Request, game_id: str) -> Response:
    """The caller's own game, or anyone's finished one."""
    return Response(game_json(visible_game(game_id, caller(request))))


@extend_schema(responses=RecordSerializer)
@api_view(["GET"])
def record(request: Request, game_id: str) -> Response:
    """A game with its deal, its clock and every command, to resume or replay it."""
    viewer = caller(request)
    return Response(record_json(visible_game(game_id, viewer), viewer))


@extend_schema(request=BatchSerializer, responses=GameSerializer)
@starting_nothing
@api_view(["POST"])
def moves(request: Request, game_id: str) -> Response:
    """Play a batch, whole or not at all.

    A batch that the log already holds at that version is a retry and answers 200. Any other old
    version answers 409 with the current `game`. A 422 gives the `index` of the command at fault.
    """
    player = calling_player(request)
    BATCHES.hit(player.pk)
    batch = batch_reader.run_validation(request.data)
    game = services.play_moves(player_id=player.pk, game_id=game_id, **batch)
    game.player = player
    return Response(game_json(game))


@extend_schema(request=None, responses=GameSerializer)
@starting_nothing
@api_view(["POST"])
def abandon(request: Request, game_id: str) -> Response:
    """Give up a solo game, or one deal of a tournament."""
    game = own_game(game_id, calling_player(request))
    if game.kind == Kind.RACE:
        raise ConflictError("not_solo", _("This game is part of a race: forfeit the race instead."))
    services.abandon(game)
    game.refresh_from_db()
    return Response(game_json(game))
