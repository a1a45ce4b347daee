from datetime import date

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller
from accounts.players import player_or_new_guest
from common.api import validated
from common.days import today
from games.leaderboards.daily import Attempt, DailyRecord
from games.leaderboards.lookups import daily_on
from games.leaderboards.queries import DailyQuery, View, read_query
from games.leaderboards.ranking import API_PAGE_SIZE
from games.leaderboards.serializers import StreakSerializer, WinBoardSerializer
from games.records.payloads import game_json
from games.records.serializers import GameSerializer, GiveUpSerializer
from games.tournaments.daily import start_daily

_DAY = OpenApiParameter("day", date, OpenApiParameter.PATH)


class DailySerializer(serializers.Serializer[DailyRecord]):
    day = serializers.DateField()
    deal = serializers.SerializerMethodField(help_text="Null until the day is over.")
    ends_in_ms = serializers.IntegerField()
    attempt = serializers.ChoiceField([attempt.value for attempt in Attempt])
    game = serializers.CharField(source="game.id", allow_null=True)
    streak = StreakSerializer(help_text="Up to that day.")
    share_text = serializers.CharField(allow_null=True)

    def get_deal(self, record: DailyRecord) -> int | None:
        drawn = daily_on(record.day)
        return drawn.public_deal if drawn else None


class NewAttemptSerializer(GiveUpSerializer):
    autoplay = serializers.BooleanField(default=True)


@extend_schema(methods=["GET"], operation_id="daily_today", responses=DailySerializer)
@extend_schema(
    methods=["POST"],
    request=NewAttemptSerializer,
    responses={200: GameSerializer, 201: GameSerializer},
)
@api_view(["GET", "POST"])
def todays(request: Request) -> Response:
    """Today's deal. POST starts the caller's one attempt (201), or returns it (200)."""
    if request.method != "POST":
        return Response(DailySerializer(DailyRecord(caller(request), today())).data)
    wish = validated(NewAttemptSerializer, request.data)
    game, started = start_daily(player=player_or_new_guest(request), **wish)
    return Response(game_json(game), status=201 if started else 200)


@extend_schema(parameters=[_DAY], responses=DailySerializer)
@api_view(["GET"])
def of_day(request: Request, day: date) -> Response:
    """One day's deal, and the caller's attempt at it."""
    daily_on(day)
    return Response(DailySerializer(DailyRecord(caller(request), day)).data)


@extend_schema(parameters=[_DAY, DailyQuery], responses=WinBoardSerializer)
@api_view(["GET"])
def board(request: Request, day: date) -> Response:
    """First attempts at a daily deal that were won on its day."""
    daily_on(day)
    view = View(caller(request), API_PAGE_SIZE, **read_query(DailyQuery, request))
    return Response(WinBoardSerializer(view.of_daily(day)).data)
