"""Routes inside one room. Each answers with the race as the caller may see it."""

from typing import Any

from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import friends
from accounts.api.access import caller, starting_nothing
from accounts.limits import Limit, address_of
from common.api import validated
from common.errors import ConflictError
from games.analysis.help import Caller, helping
from games.analysis.matching import Cards
from games.engine import Position
from games.races import serializers
from games.races.api.shared import acting_in, arriving_player, from_a_seat, race_response
from games.races.lookups import visible_race
from games.races.models import Entrant, Phase, Race
from games.races.pacers import recording_of
from games.races.serializers import ChatMessageSerializer, ChatSerializer, RunsSerializer
from games.races.services import finishing, invitations, lobby, starting, waiting
from games.races.services.changing import require_phase
from games.races.services.chat import history, message_json, say
from games.races.services.rematch import rematch as next_race
from games.records import log
from games.records.models import Game
from games.records.payloads import position_json

MAX_RUN_COMMANDS = 2000
RUNS = Limit("race replays", "30/minute", gettext_lazy("Too many race replays."))


@extend_schema(request=serializers.TermsSerializer, responses=serializers.RaceSerializer)
@api_view(["GET", "PATCH"])
def race(request: Request, code: str) -> Response:
    """The race. In the lobby its host may change the terms, which makes everyone unready."""
    if request.method != "PATCH":
        return race_response(visible_race(code, caller(request)), caller(request))
    return from_a_seat(request, code, lobby.change_terms, serializers.TermsSerializer)


@extend_schema(request=serializers.NicknameSerializer, responses=serializers.RaceSerializer)
@api_view(["POST"])
def join(request: Request, code: str) -> Response:
    """Take a seat. A visitor becomes a guest. A guest who has a seat can change nickname so."""
    race = visible_race(code, caller(request))
    if caller(request) is None:
        require_phase(race, Phase.LOBBY)
    player = arriving_player(request, race)
    lobby.join(race=race, player=player)
    return race_response(race, player)


@extend_schema(request=serializers.ReadySerializer, responses=serializers.RaceSerializer)
@api_view(["POST"])
def ready(request: Request, code: str) -> Response:
    """Say that the caller is ready, or no longer is."""
    return from_a_seat(request, code, lobby.set_ready, serializers.ReadySerializer)


@extend_schema(request=serializers.StartSerializer, responses=serializers.RaceSerializer)
@api_view(["POST"])
def start(request: Request, code: str) -> Response:
    """The host starts the countdown, once there are two entrants and the others are ready."""
    return from_a_seat(request, code, starting.start, serializers.StartSerializer)


@extend_schema(request=None, responses=serializers.RaceSerializer)
@api_view(["POST"])
def here(request: Request, code: str) -> Response:
    """A racer who is thinking says so, which calls off an early end as a move does."""
    return from_a_seat(request, code, waiting.say_here)


@extend_schema(request=None, responses=serializers.RaceSerializer)
@starting_nothing
@api_view(["POST"])
def forfeit(request: Request, code: str) -> Response:
    """Give up, and place above only those who did so earlier. If all have, it wins the race."""
    return from_a_seat(request, code, finishing.forfeit)


@extend_schema(request=None, responses=serializers.RaceSerializer)
@starting_nothing
@api_view(["POST"])
def leave(request: Request, code: str) -> Response:
    """Free a seat in the lobby, forfeit a game still being played, or skip the rematch."""
    return from_a_seat(request, code, lobby.leave)


@extend_schema(request=None, responses=serializers.RaceSerializer)
@api_view(["POST"])
def rematch(request: Request, code: str) -> Response:
    """The next race in this room, the same one for all who ask."""
    return from_a_seat(request, code, next_race)


@extend_schema(request=serializers.UsernameSerializer, responses=serializers.RaceSerializer)
@api_view(["POST"])
def remove(request: Request, code: str) -> Response:
    """The host takes a player or a bot out of the lobby."""
    return from_a_seat(request, code, lobby.remove, serializers.UsernameSerializer)


@extend_schema(request=serializers.HeadStartSerializer, responses=serializers.RaceSerializer)
@api_view(["POST"])
def head_start(request: Request, code: str) -> Response:
    """The host gives a racer a head start, or 0. The race is then unrated, and nobody is ready."""
    return from_a_seat(request, code, lobby.give_head_start, serializers.HeadStartSerializer)


@extend_schema(request=serializers.BotSerializer, responses=serializers.RaceSerializer)
@api_view(["POST"])
def add_bot(request: Request, code: str) -> Response:
    """The host seats a pace bot, which makes the race unrated."""
    return from_a_seat(request, code, lobby.add_bot, serializers.BotSerializer)


@extend_schema(request=serializers.UsernameSerializer, responses=serializers.RaceSerializer)
@api_view(["POST"])
def invite(request: Request, code: str) -> Response:
    """Invite a friend, who sees it at once on whatever page they have open."""
    race, player = acting_in(request, code)
    friend = friends.player_named(
        validated(serializers.UsernameSerializer, request.data)["username"]
    )
    invitations.invite(race=race, player=player, friend=friend)
    return race_response(race, player)


@extend_schema(request=None, responses=serializers.RaceSerializer)
@starting_nothing
@api_view(["POST"])
def decline(request: Request, code: str) -> Response:
    """Turn an invitation down."""
    race, player = acting_in(request, code)
    invitations.decline(race=race, player=player)
    return race_response(race, player)


@extend_schema(methods=["GET"], responses=ChatSerializer)
@extend_schema(
    methods=["POST"], request=ChatMessageSerializer, responses={201: ChatMessageSerializer}
)
@api_view(["GET", "POST"])
def chat(request: Request, code: str) -> Response:
    """The room's last 100 messages; or say something, as one line of plain text."""
    if request.method == "POST":
        race, player = acting_in(request, code)
        message = say(race=race, player=player, **validated(ChatMessageSerializer, request.data))
        return Response(message_json(message), status=201)
    messages = history(visible_race(code, caller(request)), caller(request))
    return Response({"results": [message_json(message) for message in messages]})


@extend_schema(responses=serializers.ChartSerializer)
@api_view(["GET"])
def chart(request: Request, code: str) -> Response:
    """Every entrant's cards home over time, so far. `progress` on the socket carries it on."""
    race = visible_race(code, caller(request))
    clock_ms = race.clock_ms(timezone.now())
    entrants = race.entrants.with_results().prefetch_related("ghost__player")
    courses = [_course_json(entrant, clock_ms) for entrant in entrants]
    return Response({"clock_ms": clock_ms, "results": courses})


def _course_json(entrant: Entrant, clock_ms: int) -> dict[str, Any]:
    """A pacer's whole line is known from the start, and what is still to come stays unsaid."""
    game, points = entrant.game, entrant.home_over_time
    gave_up_at = game.ended_at if game and entrant.forfeited else None
    return {
        "username": entrant.username,
        "home_over_time": points if game else [point for point in points if point[0] <= clock_ms],
        "forfeited_ms": game.ms_at(gave_up_at) if game and gave_up_at else None,
    }


@extend_schema(request=None, responses=RunsSerializer)
@starting_nothing
@api_view(["GET", "POST"])
def runs(request: Request, code: str) -> Response:
    """Every entrant's game in a finished race, to chart and to replay.

    A bot's moves are a solution, so GET leaves them out. POST gives them too, and is help: it
    marks the caller's games on the deal. A game of over 2,000 commands has them in its `record/`.
    """
    viewer = caller(request)
    RUNS.hit(viewer.pk if viewer else address_of(request))
    race = visible_race(code, viewer)
    if race.phase is not Phase.FINISHED:
        raise ConflictError("wrong_phase", _("The games are shown once the race has finished."))
    results = _runs_json(race)
    bots = [run for run in results if run["game"] is None]
    if bots and request.method == "POST":
        with helping(Caller.of(request), Cards(race.deal)):
            return Response({"results": results})
    for run in bots:
        run["commands"] = None
    return Response({"results": results})


def _runs_json(race: Race) -> list[dict[str, Any]]:
    """A log that is too long to send is not read."""
    ghosts_log = [f"ghost__{name}" for name in ("log", "log_tail", "done", "undone")]
    entrants = race.entrants.with_results().select_related("ghost__player").defer(*ghosts_log)
    ids = [entrant.game_id or entrant.ghost_id for entrant in entrants]
    short = Game.objects.filter(pk__in=ids, version__lte=MAX_RUN_COMMANDS)
    logs = dict(short.values_list("pk", Concat("log", "log_tail")))
    return [
        _run_json(race, entrant, game, entrant.bot_log or logs.get(game.pk))
        for entrant in entrants
        if (game := recording_of(entrant, race.deal))
    ]


def _run_json(race: Race, entrant: Entrant, game: Game, text: str | None) -> dict[str, Any]:
    commands = None
    if text is not None:
        commands = [e._asdict() for e in log.decode(text) if e.at_ms <= race.time_limit_s * 1000]
    return {
        **_course_json(entrant, race.time_limit_s * 1000),
        "game": entrant.game_id or entrant.ghost_id,
        "start_position": position_json(Position.decode(game.start)),
        "autoplay": game.autoplay,
        "commands": commands,
    }
