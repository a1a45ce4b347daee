"""Boards as JSON."""

from typing import Any

from rest_framework import serializers

from games.leaderboards.boards import By
from games.leaderboards.standing import State


class RowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    username = serializers.CharField(source="result.player.username")
    game = serializers.CharField(
        source="replay", allow_null=True, help_text="Null while its replay is private."
    )
    achieved_at = serializers.DateTimeField(source="result.achieved_at")
    listed = serializers.BooleanField(
        source="result.listed", help_text="If false, `rank` is where the caller would stand."
    )


class WinRowSerializer(RowSerializer):
    time_ms = serializers.IntegerField(source="result.time_ms")
    moves = serializers.IntegerField(source="result.moves")
    first_attempt = serializers.BooleanField(source="result.first_attempt")
    no_undo = serializers.BooleanField(source="result.no_undo")


class ScoreRowSerializer(RowSerializer):
    value = serializers.IntegerField(source="result.value")


class PageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(source="number")
    has_next = serializers.BooleanField()


class WinBoardSerializer(PageSerializer):
    results = WinRowSerializer(source="rows", many=True)
    me = WinRowSerializer(source="own", allow_null=True, help_text="On this page or not.")


class ScoreBoardSerializer(PageSerializer):
    results = ScoreRowSerializer(source="rows", many=True)
    me = ScoreRowSerializer(source="own", allow_null=True, help_text="On this page or not.")


class StreakSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    best = serializers.IntegerField()


class PlaceSerializer(serializers.Serializer[Any]):
    by = serializers.ChoiceField(By.values)
    rank = serializers.IntegerField(help_text="Of the player's best result on that board.")
    is_this_game = serializers.BooleanField()
    url = serializers.CharField()


class DifficultyStreakSerializer(StreakSerializer):
    difficulty = serializers.CharField()
    label = serializers.CharField(source="difficulty.label")  # type: ignore[assignment]


class StandingSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField([state.value for state in State])
    detail = serializers.CharField(help_text="A sentence for the player, or empty.")
    places = PlaceSerializer(many=True, help_text="For a guest, where they would stand.")
    streak = serializers.IntegerField(allow_null=True, help_text="If this game is its latest win.")
    difficulty_streak = DifficultyStreakSerializer(
        allow_null=True, help_text="If this game is its latest win, and its deal has been rated."
    )
    share_text = serializers.CharField(allow_null=True, help_text="For a ranked daily.")
    cost_of_giving_up = serializers.CharField(
        help_text="A sentence for the player. Empty unless it is running and worth keeping."
    )
