"""The board of puzzle rushes."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller
from common.days import midnight, today
from games.leaderboards.models import Period
from games.leaderboards.queries import ScoreQuery, View, read_query
from games.leaderboards.ranking import API_PAGE_SIZE, Board
from games.leaderboards.serializers import PageSerializer
from games.learning.models import Rush


class RushBoard(Board[Any]):
    """Rushes are few, so it asks for its players' standing and keeps no copy of it."""

    def _detailed(self, results: QuerySet[Rush]) -> QuerySet[Rush]:
        return self._ordered(results).select_related("player")

    @property
    def _listed(self) -> QuerySet[Rush]:
        return self.results.filter(
            player__is_active=True, player__is_guest=False, player__is_barred=False
        )


class RushRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    username = serializers.CharField(source="result.player.username")
    value = serializers.IntegerField(source="result.score")
    achieved_at = serializers.DateTimeField(source="result.achieved_at")
    listed = serializers.BooleanField(source="result.player.is_ranked")


class RushBoardSerializer(PageSerializer):
    results = RushRowSerializer(source="rows", many=True)
    me = RushRowSerializer(source="own", allow_null=True, help_text="On this page or not.")


@extend_schema(parameters=[ScoreQuery], responses=RushBoardSerializer)
@api_view(["GET"])
def board(request: Request) -> Response:
    """Each player's best puzzle rush. Of two equal results, the earlier ranks higher."""
    view = View(caller(request), API_PAGE_SIZE, **read_query(ScoreQuery, request))
    rushes = Rush.objects.filter(score__gt=0)
    if first_day := Period(view.period).first_day(today()):
        rushes = rushes.filter(achieved_at__gte=midnight(first_day))
    shown = view.narrowed(RushBoard(rushes, "-score", has_repeats=True))
    return Response(RushBoardSerializer(shown.page(view.page, view.size, view.viewer)).data)
