from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.learning.models import SHARED_KINDS, Kind
from games.records.serializers import PositionSerializer

MAX_ANSWER_MOVES = 50


class MovesField(serializers.ListField):
    child = serializers.CharField(max_length=20)


class NextPuzzleSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(
        [kind.value for kind in SHARED_KINDS], required=False, allow_null=True
    )


class AnswerSerializer(serializers.Serializer[Any]):
    move = serializers.CharField(required=False, max_length=20, help_text="For a `save`.")
    moves = MovesField(
        required=False,
        max_length=MAX_ANSWER_MOVES,
        help_text="The whole line of a `finish`. An empty list gives any puzzle up.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("move" in attrs) == ("moves" in attrs):
            raise serializers.ValidationError(_("Give either `move` or `moves`."))
        if "move" in attrs:
            attrs["moves"] = [attrs.pop("move")]
        return attrs


class RushAnswerSerializer(AnswerSerializer):
    number = serializers.IntegerField(min_value=1, help_text="The rush's `number`.")


class TaskSerializer(PositionSerializer):
    kind = serializers.ChoiceField(Kind.values)
    goal = serializers.IntegerField(allow_null=True, help_text="The fewest moves of a `finish`.")


class PuzzleSerializer(TaskSerializer):
    id = serializers.CharField()
    rating = serializers.IntegerField(allow_null=True, help_text="Null for a mistake.")
    game = serializers.CharField(allow_null=True, help_text="The game of a mistake.")


class RefutationSerializer(serializers.Serializer[Any]):
    positions = serializers.IntegerField(help_text="How many can follow the move. All are lost.")
    line = MovesField(help_text="The move, then the way to the most cards home.")


class PuzzleResultSerializer(serializers.Serializer[Any]):
    solved = serializers.BooleanField()
    answers = MovesField(help_text="Every right first move.")
    moves = MovesField(help_text="The answer that was given.")
    line = MovesField(help_text="A win. From another player's game, only its first move.")
    refutation = RefutationSerializer(allow_null=True)
    first = serializers.BooleanField(help_text="Only a player's first answer counts.")
    rating = serializers.IntegerField(help_text="The player's, now.")
    rating_change = serializers.IntegerField(allow_null=True)


class PuzzleAsLeftSerializer(PuzzleSerializer):
    result = PuzzleResultSerializer(allow_null=True, help_text="Of the caller's first answer.")


class DailyPuzzleSerializer(PuzzleAsLeftSerializer):
    day = serializers.DateField()
    tried = serializers.IntegerField()
    solves = serializers.IntegerField()


class RatedAnswerSerializer(serializers.Serializer[Any]):
    puzzle = serializers.CharField()
    solved = serializers.BooleanField()
    rating_change = serializers.IntegerField()


class PuzzleProgressSerializer(serializers.Serializer[Any]):
    rating = serializers.IntegerField()
    tried = serializers.IntegerField()
    solves = serializers.IntegerField()
    recent = RatedAnswerSerializer(many=True, help_text="The last ten, newest first.")
    best_rush = serializers.IntegerField(allow_null=True)


class MistakeSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    game = serializers.CharField()
    deal = serializers.IntegerField(allow_null=True)
    ended_at = serializers.DateTimeField()
    opened = serializers.BooleanField()
    solved = serializers.BooleanField(allow_null=True)


class MistakesSerializer(serializers.Serializer[Any]):
    results = MistakeSerializer(many=True)


class RushSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    remaining_ms = serializers.IntegerField()
    score = serializers.IntegerField()
    misses_left = serializers.IntegerField()
    results = serializers.ListField(child=serializers.BooleanField())
    number = serializers.IntegerField(help_text="Of `puzzle`, from 1.")
    puzzle = TaskSerializer(allow_null=True, help_text="Null once it is over.")
    puzzles = serializers.ListField(
        child=serializers.CharField(), help_text="Once it is over, the id for each result."
    )


class LatestRushSerializer(serializers.Serializer[Any]):
    rush = RushSerializer(allow_null=True)
