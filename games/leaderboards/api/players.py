from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller
from accounts.serializers import PlayerSerializer
from games.clubs.lookups import clubs_of
from games.clubs.serializers import ClubNameSerializer
from games.leaderboards.charts import Dot
from games.leaderboards.history import History
from games.leaderboards.in_order import Progress
from games.leaderboards.lookups import player_named
from games.leaderboards.queries import HistoryQuery, read_query
from games.leaderboards.ranking import API_PAGE_SIZE
from games.leaderboards.serializers import PageSerializer, StreakSerializer
from games.leaderboards.statistics import Statistics


class SpreadSerializer(serializers.Serializer[Any]):
    """Of ranked wins only."""

    best = serializers.IntegerField(allow_null=True)
    median = serializers.IntegerField(allow_null=True)


class RaceRatingSerializer(serializers.Serializer[Any]):
    value = serializers.IntegerField(source="shown")
    races = serializers.IntegerField()
    provisional = serializers.BooleanField(source="is_provisional")


class OfflineTotalsSerializer(serializers.Serializer[Any]):
    """Included in `played`, `won` and `win_rate`, and in no other figure."""

    played = serializers.IntegerField()
    won = serializers.IntegerField()


class StatisticsSerializer(serializers.Serializer[Statistics]):
    player = PlayerSerializer()
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True, help_text="From 0 to 1.")
    offline = OfflineTotalsSerializer()
    streak = StreakSerializer()
    difficulty_streaks = serializers.DictField(
        source="difficulty_streaks.levels", child=StreakSerializer(), help_text="By difficulty."
    )
    awaiting_difficulty = serializers.IntegerField(
        source="difficulty_streaks.waiting", help_text="Games that are not in those yet."
    )
    rating = RaceRatingSerializer(allow_null=True, help_text="Null before the first rated race.")
    daily_streak = StreakSerializer()
    time_ms = SpreadSerializer()
    moves = SpreadSerializer()
    classic_deals = serializers.SerializerMethodField(help_text="Those won, in order.")
    offline_deals = serializers.SerializerMethodField(
        help_text="Other classic deals, won offline. Empty unless they are the caller's."
    )
    clubs = serializers.SerializerMethodField(help_text="Those that the caller may see.")

    @extend_schema_field(ClubNameSerializer(many=True))
    def get_clubs(self, stats: Statistics) -> list[dict[str, Any]]:
        return [club.as_json() for club in clubs_of(stats.player, self.context["viewer"])]

    def get_classic_deals(self, stats: Statistics) -> list[int]:
        return sorted(stats.classic_deals)

    def get_offline_deals(self, stats: Statistics) -> list[int]:
        is_own = stats.player == self.context["viewer"]
        return sorted(Progress(stats.player).dots[Dot.OFFLINE]) if is_own else []


class LineSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="game.id")
    deal = serializers.IntegerField(source="game.public_deal", allow_null=True)
    kind = serializers.CharField(help_text="daily, race, picked (by the site) or chosen.")
    status = serializers.CharField(source="game.status")
    started_at = serializers.DateTimeField(source="game.started_at")
    time_ms = serializers.IntegerField(source="game.time_ms", allow_null=True)
    moves = serializers.IntegerField(source="game.moves")
    undos = serializers.IntegerField(source="game.undos")
    par = serializers.IntegerField(allow_null=True, help_text="Null until someone asks for it.")
    offline = serializers.BooleanField(source="game.offline", help_text="Timed by the device.")
    note = serializers.CharField(help_text="Why it is on no board; otherwise empty.")


class HistorySerializer(PageSerializer):
    results = LineSerializer(source="lines", many=True)


@extend_schema(responses=StatisticsSerializer)
@api_view(["GET"])
def statistics(request: Request, name: str) -> Response:
    """A player's figures."""
    stats = Statistics(player_named(name))
    return Response(StatisticsSerializer(stats, context={"viewer": caller(request)}).data)


@extend_schema(parameters=[HistoryQuery], responses=HistorySerializer)
@api_view(["GET"])
def games(request: Request, name: str) -> Response:
    """A player's ended games, newest first. Private ones are shown only to that player."""
    history = History(player_named(name), caller(request))
    page = history.page(size=API_PAGE_SIZE, **read_query(HistoryQuery, request))
    return Response(HistorySerializer(page).data)
