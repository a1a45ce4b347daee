"""What the race routes take and give. `snapshots` fills the answers."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts import names
from accounts.serializers import PlayerSerializer
from accounts.services import available_nickname
from games.analysis.models import Difficulty
from games.races.cancellations import CODES
from games.races.models import BotStrength, Phase, Race, Visibility
from games.races.models.entrants import MAX_HEAD_START_S
from games.races.models.social import MAX_CHAT_LENGTH
from games.records.delayed import MAX_DELAY_S, MIN_DELAY_S
from games.records.serializers import DealField, LogEntrySerializer, PositionSerializer


class TermsSerializer(serializers.Serializer[Any]):
    deal = DealField(required=False, allow_null=True, help_text="Without it, the site picks one.")
    difficulty = serializers.ChoiceField(
        Difficulty.values,
        required=False,
        allow_null=True,
        help_text="Of the deal that the site picks. It makes the race unrated.",
    )
    countdown_s = serializers.IntegerField(required=False, min_value=3, max_value=30)
    time_limit_s = serializers.IntegerField(required=False, min_value=10, max_value=7200)
    visibility = serializers.ChoiceField(Visibility.choices, required=False)
    allow_undo = serializers.BooleanField(required=False)
    best_of = serializers.ChoiceField([1, 3, 5, 7], required=False)
    broadcast_delay_s = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=MIN_DELAY_S,
        max_value=MAX_DELAY_S,
        help_text="Spectators see every board, this much later. Null for no broadcast.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """A deal and a difficulty each take the other's place."""
        if attrs.get("difficulty"):
            if attrs.get("deal"):
                raise serializers.ValidationError(_("Choose a deal or a difficulty, not both."))
            return attrs | {"deal": None}
        return attrs | {"difficulty": ""} if attrs.get("deal") or "difficulty" in attrs else attrs


class NicknameSerializer(serializers.Serializer[Any]):
    nickname = serializers.CharField(
        required=False, max_length=names.MAX_LENGTH, help_text="For a guest."
    )

    def validate_nickname(self, nickname: str) -> str:
        try:
            return available_nickname(nickname)
        except ValidationError as problem:
            raise serializers.ValidationError(problem.messages) from None


class ReadySerializer(serializers.Serializer[Any]):
    ready = serializers.BooleanField(default=True)
    broadcast_delay_s = serializers.IntegerField(
        required=False, allow_null=True, help_text="What the caller saw. 409 if it has changed."
    )
    terms_version = serializers.IntegerField(required=False, help_text="Likewise, for all terms.")


class StartSerializer(serializers.Serializer[Any]):
    without_absent = serializers.BooleanField(
        default=False, help_text="Free the seats of those who are neither ready nor in the room."
    )


class UsernameSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)


class HeadStartSerializer(UsernameSerializer):
    seconds = serializers.IntegerField(min_value=0, max_value=MAX_HEAD_START_S)


class BotSerializer(serializers.Serializer[Any]):
    strength = serializers.ChoiceField(BotStrength.choices)


class RatingSerializer(serializers.Serializer[Any]):
    value = serializers.IntegerField()
    change = serializers.IntegerField(allow_null=True, help_text="What this race changed.")
    provisional = serializers.BooleanField()


class EntrantSerializer(PlayerSerializer):
    kind = serializers.ChoiceField(["player", "ghost", "bot"])
    ghost_of = serializers.CharField(required=False, help_text="Only for a ghost: whose win it is.")
    ready = serializers.BooleanField()
    head_start_s = serializers.IntegerField()
    wait_s = serializers.IntegerField(help_text="From the start until this entrant has cards.")
    connected = serializers.BooleanField()
    status = serializers.ChoiceField(
        ["waiting", "playing", "won", "unfinished", "forfeited", "disqualified"]
    )
    version = serializers.IntegerField(help_text="Of the entrant's game.")
    home = serializers.IntegerField()
    moves = serializers.IntegerField()
    time_ms = serializers.IntegerField(allow_null=True)
    place = serializers.IntegerField(allow_null=True)
    rating = RatingSerializer(allow_null=True)
    board = PositionSerializer(required=False, help_text="Only for those who may see it.")


class WinsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    name = serializers.CharField()
    wins = serializers.IntegerField()


class MatchSerializer(serializers.Serializer[Any]):
    score = WinsSerializer(many=True)
    decided = serializers.BooleanField()
    winners = serializers.ListField(child=serializers.CharField())


class RaceSerializer(TermsSerializer):
    code = serializers.CharField()
    version = serializers.IntegerField()
    phase = serializers.ChoiceField([phase.value for phase in Phase])
    deal = DealField(allow_null=True, help_text="If the site picked it, null until the end.")
    picked = serializers.BooleanField()
    rated = serializers.BooleanField()
    terms_version = serializers.IntegerField(help_text="To send with `ready/`.")
    round = serializers.IntegerField()
    starts_in_ms = serializers.IntegerField(allow_null=True)
    ends_in_ms = serializers.IntegerField(allow_null=True)
    wait_ends_in_ms = serializers.IntegerField(
        allow_null=True, help_text="Until it starts, or ends, without those who are idle."
    )
    ended_idle = serializers.BooleanField(help_text="It ended early, as no racer answered.")
    game = serializers.CharField(allow_null=True, help_text="The caller's, once the race runs.")
    you = serializers.CharField(allow_null=True, help_text="The caller's username, if entered.")
    host = serializers.CharField(allow_null=True, help_text="Null if the site runs it.")
    entrants = EntrantSerializer(many=True)
    spectators = serializers.IntegerField()
    match = MatchSerializer(allow_null=True)
    next = serializers.CharField(allow_null=True, help_text="The rematch's code.")
    cancel_reason = serializers.CharField(allow_null=True, help_text="In English.")
    cancel_code = serializers.ChoiceField(CODES, allow_null=True, help_text="If the site words it.")
    cancel_note = serializers.CharField(allow_null=True, help_text="A moderator's own words.")


class ListedRaceSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    phase = serializers.CharField()
    host = PlayerSerializer(allow_null=True)
    racers = serializers.IntegerField()
    deal = serializers.IntegerField(source="public_deal", allow_null=True)
    difficulty = serializers.SerializerMethodField()
    time_limit_s = serializers.IntegerField()
    allow_undo = serializers.BooleanField()
    best_of = serializers.IntegerField()
    broadcast_delay_s = serializers.IntegerField(allow_null=True)

    def get_difficulty(self, race: Race) -> str | None:
        return race.difficulty or None


class LobbySerializer(serializers.Serializer[Any]):
    results = ListedRaceSerializer(many=True)
    mine = ListedRaceSerializer(many=True, help_text="Open races in which the caller has a seat.")


class CourseSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    home_over_time = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="[ms, cards home] at each change.",
    )
    forfeited_ms = serializers.IntegerField(allow_null=True, help_text="On the race's clock.")


class ChartSerializer(serializers.Serializer[Any]):
    clock_ms = serializers.IntegerField(help_text="The race's clock when this was read.")
    results = CourseSerializer(many=True)


class RunSerializer(CourseSerializer):
    game = serializers.CharField(allow_null=True, help_text="Null for a bot.")
    start_position = PositionSerializer()
    autoplay = serializers.BooleanField()
    commands = LogEntrySerializer(
        many=True, allow_null=True, help_text="A bot's only by POST. Null if over 2,000."
    )


class RunsSerializer(serializers.Serializer[Any]):
    results = RunSerializer(many=True)


class ChatMessageSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    author = PlayerSerializer(read_only=True)
    text = serializers.CharField(max_length=MAX_CHAT_LENGTH)


class ChatSerializer(serializers.Serializer[Any]):
    results = ChatMessageSerializer(many=True)


class RivalSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    ties = serializers.IntegerField()


class RivalsSerializer(serializers.Serializer[Any]):
    results = RivalSerializer(many=True)
