from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import access
from accounts.api.access import caller, calling_member
from common.api import validated
from games.tournaments import serializers
from games.tournaments.api.tournaments import organisers_wish
from games.tournaments.lookups import visible_series
from games.tournaments.models import Series
from games.tournaments.models.tournaments import CancelReason
from games.tournaments.payloads import series_json
from games.tournaments.seasons import Season
from games.tournaments.serializers import SeasonQuerySerializer, SeriesSerializer
from games.tournaments.services import series as services
from games.tournaments.services.locking import require_organiser


@extend_schema(request=serializers.NewSeriesSerializer, responses={201: SeriesSerializer})
@access.organising
@api_view(["POST"])
def new_series(request: Request) -> Response:
    """Schedule tournaments that repeat at a local time. The first is made at once."""
    made = services.create_series(**organisers_wish(request, serializers.NewSeriesSerializer))
    return Response(_with_season(made), status=201)


@extend_schema(
    request=serializers.SeriesTermsSerializer,
    parameters=[SeasonQuerySerializer],
    responses=SeriesSerializer,
)
@access.organising
@api_view(["GET", "PATCH"])
def series(request: Request, code: str) -> Response:
    """The series and a season's table. Its organiser may change the tournaments still to come."""
    found = visible_series(code, caller(request))
    day = validated(SeasonQuerySerializer, request.query_params).get("season")
    if request.method == "PATCH":
        wish = organisers_wish(request, serializers.SeriesTermsSerializer)
        services.edit_series(series=found, **wish)
    return Response(_with_season(found, day))


@extend_schema(request=None, responses=SeriesSerializer)
@access.organising
@api_view(["POST"])
def stop(request: Request, code: str) -> Response:
    """The organiser ends the series. Its season tables stay."""
    found = visible_series(code, caller(request))
    require_organiser(found, calling_member(request))
    services.stop_series(series=found, reason=CancelReason.SERIES_STOPPED)
    return Response(_with_season(found))


def _with_season(series: Series, day: date | None = None) -> dict[str, Any]:
    season = Season.holding(series, day) if day else Season.latest(series)
    rows = [
        {"rank": rank, **player.as_json(), "points": points, "firsts": firsts, "played": played}
        for rank, player, points, firsts, played in season.table
    ]
    dates = {"name": season.name, "first_day": season.first_day, "last_day": season.last_day}
    return {**series_json(series), "season": {**dates, "standings": rows}}
