from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller, calling_player
from accounts.players import player_or_new_guest
from common.api import validated
from games.leaderboards import marks
from games.leaderboards.in_order import UPCOMING, Progress
from games.leaderboards.lookups import winnable_classic_deal
from games.leaderboards.ranges import MAX_TYPED, read_ranges


class DealRangeSerializer(serializers.Serializer[Any]):
    first = serializers.IntegerField()
    last = serializers.IntegerField()


class UnfinishedSerializer(serializers.Serializer[Any]):
    deal = serializers.IntegerField()
    skipped = serializers.BooleanField()
    tries = serializers.IntegerField(help_text="Games given up after a move.")
    most_home = serializers.IntegerField(help_text="The most cards home at the end of one.")


class InOrderSerializer(serializers.Serializer[Progress]):
    username = serializers.CharField(source="player.username", allow_null=True)
    next = serializers.IntegerField(source="next_deal", allow_null=True)
    upcoming = serializers.ListField(
        child=serializers.IntegerField(), help_text=f"Up to {UPCOMING}, from `next` on."
    )
    done = serializers.IntegerField(help_text="Won here or elsewhere.")
    won_here = serializers.IntegerField()
    won_elsewhere = serializers.IntegerField(help_text="And not here.")
    total = serializers.IntegerField(help_text="All but deal 11982.")
    milestones = serializers.ListField(child=serializers.IntegerField(), help_text="Of `done`.")
    come_back_to = UnfinishedSerializer(source="unfinished", many=True)
    elsewhere = DealRangeSerializer(many=True)


class TypedRangesSerializer(serializers.Serializer[Any]):
    ranges = serializers.CharField(
        allow_blank=True,
        trim_whitespace=False,
        help_text=f"Like `1-500, 617`, in up to {MAX_TYPED:,} characters.",
    )
    won = serializers.BooleanField(default=True, help_text="False takes the marks off.")


class MarkedSerializer(serializers.Serializer[Any]):
    read = DealRangeSerializer(many=True, help_text="What the text was taken to mean.")
    progress = InOrderSerializer()


@extend_schema(responses=InOrderSerializer)
@api_view(["GET"])
def progress(request: Request) -> Response:
    """The caller's way through the classic deals. A visitor is at the start."""
    return Response(InOrderSerializer(Progress(caller(request))).data)


@extend_schema(request=TypedRangesSerializer, responses=MarkedSerializer)
@api_view(["POST"])
def elsewhere(request: Request) -> Response:
    """Mark deals as won elsewhere, for the caller's eyes only. A visitor becomes a guest."""
    wish = validated(TypedRangesSerializer, request.data)
    ranges = read_ranges(wish["ranges"])
    player = player_or_new_guest(request)
    marks.mark_elsewhere(player=player, ranges=ranges, is_won=wish["won"])
    return Response(MarkedSerializer({"read": ranges, "progress": Progress(player)}).data)


@extend_schema(request=None, responses={200: InOrderSerializer})
@api_view(["POST", "DELETE"])
def skipped(request: Request, number: int) -> Response:
    """POST leaves a deal until all the others are won, and DELETE puts it back in its place."""
    deal = winnable_classic_deal(number)
    if request.method == "POST":
        player = player_or_new_guest(request)
        marks.skip(player=player, deal=deal)
    else:
        player = calling_player(request)
        marks.put_back(player=player, deal=deal)
    return Response(InOrderSerializer(Progress(player)).data)
