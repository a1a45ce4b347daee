"""What the tournament routes take and give. `payloads` fills the answers."""

from datetime import timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.serializers import PlayerSerializer
from common.schema import ErrorSerializer
from games.analysis.models import Difficulty
from games.records.delayed import MAX_DELAY_S, MIN_DELAY_S
from games.records.models import Status
from games.records.serializers import PositionSerializer
from games.tournaments.models import Format, Phase, Repeat, Visibility
from games.tournaments.models.entries import Outcome
from games.tournaments.models.terms import MAX_DEALS, MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH
from games.tournaments.models.tournaments import CancelReason
from games.tournaments.services import organising

LONGEST_WINDOW_S = 31 * 24 * 3600


@cache
def zones() -> dict[str, str]:
    """By their names in small letters."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


class TermsSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text=f"Up to {MAX_NAME_LENGTH} characters.")
    description = serializers.CharField(
        required=False, allow_blank=True, help_text=f"Up to {MAX_DESCRIPTION_LENGTH} characters."
    )
    format = serializers.ChoiceField(Format.values)
    deals = serializers.IntegerField(source="deal_count", min_value=1, max_value=MAX_DEALS)
    duration_s = serializers.IntegerField(
        required=False,
        min_value=organising.SHORTEST_LIMIT_S,
        max_value=LONGEST_WINDOW_S,
        help_text="The window. Rounds without `time_limit_s` share it, at 10 s or more each.",
    )
    time_limit_s = serializers.IntegerField(
        required=False,
        min_value=organising.SHORTEST_LIMIT_S,
        max_value=organising.LONGEST_LIMIT_S,
        help_text="For each deal.",
    )
    break_s = serializers.IntegerField(
        required=False, min_value=organising.SHORTEST_BREAK_S, max_value=600
    )
    difficulty = serializers.ChoiceField(Difficulty.values, required=False, allow_null=True)
    allow_undo = serializers.BooleanField(required=False)
    knockout = serializers.BooleanField(required=False)
    broadcast_delay_s = serializers.IntegerField(
        required=False, allow_null=True, min_value=MIN_DELAY_S, max_value=MAX_DELAY_S
    )
    visibility = serializers.ChoiceField(Visibility.values, required=False)

    def validate_difficulty(self, difficulty: str | None) -> str:
        return difficulty or ""


class OwnerSerializer(serializers.Serializer[Any]):
    """Whose it is, which cannot be changed afterwards."""

    club = serializers.CharField(required=False, allow_null=True, max_length=100)
    official = serializers.BooleanField(default=False, help_text="The site's own.")


class TournamentTermsSerializer(TermsSerializer):
    starts_in_s = serializers.IntegerField(
        required=False, min_value=3, max_value=int(organising.MAX_AHEAD.total_seconds())
    )
    starts_at = serializers.DateTimeField(required=False, help_text="In place of `starts_in_s`.")

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        starts = asked.keys() & {"starts_in_s", "starts_at"}
        if len(starts) > 1 or not (starts or self.partial):
            raise serializers.ValidationError(_("Give either starts_in_s or starts_at."))
        if "starts_in_s" in asked:
            asked["starts_at"] = timedelta(seconds=asked.pop("starts_in_s"))
        return asked


class NewTournamentSerializer(TournamentTermsSerializer, OwnerSerializer):
    pass


class SeriesTermsSerializer(TermsSerializer):
    repeat = serializers.ChoiceField(Repeat.values)
    first_day = serializers.DateField()
    local_time = serializers.TimeField(input_formats=["%H:%M", "%H:%M:%S"])
    zone = serializers.CharField(max_length=64, help_text="Like Europe/Berlin.")
    best_of = serializers.IntegerField(required=False, min_value=1, max_value=31)

    def validate_first_day(self, day: Any) -> Any:
        if not 2020 <= day.year <= 2200:
            raise serializers.ValidationError(_("The first day must be within a year from now."))
        return day

    def validate_zone(self, zone: str) -> str:
        if known := zones().get("_".join(zone.lower().split())):
            return known
        raise serializers.ValidationError(_("Name a time zone like Europe/Berlin or UTC."))


class NewSeriesSerializer(SeriesTermsSerializer, OwnerSerializer):
    pass


class RoundSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_DEALS, help_text="Without it, the latest."
    )


class WatchedPlayerSerializer(PlayerSerializer):
    home = serializers.IntegerField()
    time_ms = serializers.IntegerField(allow_null=True, help_text="Of a round that they won.")


class WatchedLineSerializer(WatchedPlayerSerializer):
    home_over_time = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="Some of the [ms, cards home] at each change, and always the last.",
    )
    end_ms = serializers.IntegerField(allow_null=True, help_text="Null while their round runs.")


class WatchedBoardSerializer(WatchedPlayerSerializer):
    board = PositionSerializer(help_text="As it was `broadcast_delay_s` ago.")


class WatchingSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(allow_null=True, help_text="Null in an open tournament.")
    clock_ms = serializers.IntegerField(allow_null=True, help_text="While that round runs.")
    maximum = serializers.IntegerField(help_text="The most cards that a line can reach.")
    leaders = WatchedLineSerializer(many=True)
    boards = WatchedBoardSerializer(many=True)


class PageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(
        required=False, min_value=1, max_value=1000, help_text="50 rows. Without it, every row."
    )
    grid = serializers.BooleanField(default=False, help_text="Give each row its `results`.")

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        return {"page": 1, **asked} if asked["grid"] else asked


class SeasonQuerySerializer(serializers.Serializer[Any]):
    season = serializers.DateField(required=False, help_text="Any day in it.")

    def validate_season(self, day: Any) -> Any:
        if not 2020 <= day.year <= 2200:
            raise serializers.ValidationError(_("There is no season in that year."))
        return day


class EntrantNameSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)


class DealResultSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(allow_null=True, help_text="Null until the tournament ends.")
    outcome = serializers.ChoiceField(list(map(str, Outcome)))
    time_ms = serializers.IntegerField()
    moves = serializers.IntegerField()
    home = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True, help_text="In a round that has ended.")
    points = serializers.IntegerField()


@extend_schema_field(DealResultSerializer)
class DealResultField(serializers.DictField):
    """As a list's child, a serializer loses its `allow_null` in the schema."""


class LatestGameSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.values)
    home = serializers.IntegerField()
    time_ms = serializers.IntegerField(allow_null=True)


class TournamentRowSerializer(PlayerSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null for one who is not listed.")
    won = serializers.IntegerField()
    time_ms = serializers.IntegerField(help_text="Of the deals won.")
    points = serializers.IntegerField()
    played = serializers.IntegerField()
    out_after = serializers.IntegerField(allow_null=True, help_text="A knockout's round.")
    latest = LatestGameSerializer(allow_null=True)
    left = serializers.BooleanField()
    removed = serializers.BooleanField()
    results = serializers.ListField(child=DealResultField(allow_null=True), required=False)


class EntrySerializer(TournamentRowSerializer):
    game = serializers.CharField(allow_null=True, help_text="The latest.")


class ShownTermsSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    name = serializers.CharField()
    description = serializers.CharField()
    format = serializers.ChoiceField(Format.values)
    visibility = serializers.ChoiceField(Visibility.values)
    organiser = PlayerSerializer(allow_null=True, help_text="Null for the site's own.")
    club = serializers.DictField(allow_null=True, child=serializers.CharField())
    deal_count = serializers.IntegerField()
    difficulty = serializers.ChoiceField(Difficulty.values, allow_null=True)
    allow_undo = serializers.BooleanField()
    duration_s = serializers.IntegerField()
    time_limit_s = serializers.IntegerField()
    break_s = serializers.IntegerField()
    knockout = serializers.BooleanField()
    broadcast_delay_s = serializers.IntegerField(allow_null=True)


class ListedTournamentSerializer(ShownTermsSerializer):
    phase = serializers.ChoiceField(list(map(str, Phase)))
    starts_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField(help_text="Rounds may end sooner.")


class TournamentListSerializer(serializers.Serializer[Any]):
    results = ListedTournamentSerializer(many=True)


class TournamentSerializer(ListedTournamentSerializer):
    series = serializers.CharField(allow_null=True)
    deals = serializers.ListField(child=serializers.IntegerField(allow_null=True))
    pars = serializers.ListField(child=serializers.IntegerField(allow_null=True))
    round = serializers.IntegerField(help_text="The latest to have started.")
    starts_in_ms = serializers.IntegerField(allow_null=True, help_text="It, or its next round.")
    ends_in_ms = serializers.IntegerField(allow_null=True, help_text="Its window, or this round.")
    wait_ends_in_ms = serializers.IntegerField(allow_null=True, help_text="For first moves.")
    places_that_stay = serializers.IntegerField(allow_null=True, help_text="0 in the final.")
    entrant_count = serializers.IntegerField()
    max_entrants = serializers.IntegerField()
    pages = serializers.IntegerField()
    tie_rule = serializers.CharField()
    cancel_reason = serializers.CharField()
    cancel_code = serializers.CharField(
        allow_null=True, help_text=f"One of {', '.join(r.name.lower() for r in CancelReason)}."
    )
    cancel_note = serializers.CharField(allow_null=True, help_text="A moderator's own words.")
    standings = TournamentRowSerializer(many=True)
    entry = EntrySerializer(allow_null=True, help_text="The caller's row.")
    may_organise = serializers.BooleanField()
    join_refusal = ErrorSerializer(allow_null=True, help_text="What joining would answer.")


class SeasonRowSerializer(PlayerSerializer):
    rank = serializers.IntegerField()
    points = serializers.IntegerField()
    firsts = serializers.IntegerField()
    played = serializers.IntegerField()


class SeasonSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    standings = SeasonRowSerializer(many=True)


class SeriesSerializer(ShownTermsSerializer):
    repeat = serializers.ChoiceField(Repeat.values)
    first_day = serializers.DateField()
    local_time = serializers.CharField()
    zone = serializers.CharField()
    best_of = serializers.IntegerField()
    stopped = serializers.BooleanField()
    next = serializers.CharField(allow_null=True, help_text="Its next tournament's code.")
    season = SeasonSerializer()
