from typing import Any

from rest_framework import serializers

from games.analysis.models import Difficulty
from games.analysis.text import Reading
from games.engine import MAX_CELLS
from games.records.serializers import (
    ColumnsField,
    DealField,
    GameSerializer,
    GiveUpSerializer,
    PositionSerializer,
)
from games.records.services.dealing import POOLS
from games.solver import Verdict


class TextField(serializers.CharField):
    """Blank lines at either end can be empty columns, so nothing is trimmed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, allow_blank=True, allow_null=True, **options)


class VerdictField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        meaning = "`lost` is proved. `unknown` means that the search ran out of budget."
        super().__init__([verdict.value for verdict in Verdict], help_text=meaning, **options)


class ReadingField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        meanings = " ".join(f"`{reading}`: {reading.description}." for reading in Reading)
        super().__init__(list(Reading), allow_null=True, help_text=meanings, **options)


class MovesField(serializers.ListField):
    child = serializers.CharField()


class NotesField(serializers.ListField):
    child = serializers.CharField()

    def __init__(self, **options: Any) -> None:
        super().__init__(help_text="How the text was read, and what was left out.", **options)


class PasteSerializer(serializers.Serializer[Any]):
    deal = DealField(default=None, allow_null=True)
    board = TextField(
        default=None, help_text="In place of `deal`: a board in any shape, or a title."
    )
    cells = serializers.IntegerField(
        min_value=0, max_value=MAX_CELLS, default=None, allow_null=True, help_text="Usually 4."
    )
    solution = TextField(default=None, help_text="Moves played from there.")
    reading = ReadingField(default=None)


class NewImportSerializer(PasteSerializer, GiveUpSerializer):
    pass


class ReadSerializer(serializers.Serializer[Any]):
    reading = ReadingField()
    reading_description = serializers.CharField(allow_null=True)


class PreviewSerializer(ReadSerializer):
    deal = serializers.IntegerField(allow_null=True)
    start_position = PositionSerializer()
    board = serializers.CharField(help_text="The start, as fc-solve reads it.")
    line = MovesField(help_text="In this API's notation.")
    autoplay = serializers.BooleanField()
    par = serializers.IntegerField(allow_null=True, help_text="Only if it is known already.")
    position_text = serializers.CharField(allow_null=True, help_text="After the line, unless won.")
    game_text = serializers.CharField(help_text="A title, the board and the moves.")
    notes = NotesField()
    alternatives = ReadSerializer(many=True, help_text="Other readings that play.")


class ImportSerializer(GameSerializer, ReadSerializer):
    notes = NotesField()


class AnalysisSerializer(serializers.Serializer[Any]):
    verdict = VerdictField()
    solution = MovesField(help_text="Empty without a win. It follows any moves that were given.")
    moves = serializers.IntegerField(allow_null=True, help_text="The solution's move count.")
    autoplay = serializers.BooleanField(help_text="True, unless the given moves were without it.")
    columns = ColumnsField()
    cells = serializers.ListField(child=serializers.CharField(allow_null=True))
    foundations = serializers.DictField(child=serializers.IntegerField())
    deal = serializers.IntegerField(allow_null=True)


class HintSerializer(serializers.Serializer[Any]):
    verdict = VerdictField()
    move = serializers.CharField(allow_null=True)
    version = serializers.IntegerField(help_text="The version of the game that this is about.")


class ProspectSerializer(serializers.Serializer[Any]):
    verdict = VerdictField()
    undos = serializers.IntegerField(
        allow_null=True, help_text="Back to the last position proved winnable; null if none is."
    )
    version = serializers.IntegerField()


class PointSerializer(serializers.Serializer[Any]):
    move = serializers.CharField(allow_null=True, help_text="That led here; null at the start.")
    moves = serializers.IntegerField(help_text="The move count so far.")
    remaining = serializers.IntegerField(allow_null=True, help_text="On the shortest win found.")
    wasted = serializers.IntegerField(allow_null=True, help_text="What `move` added to the total.")
    better = MovesField(
        allow_null=True, help_text="That win, unless the next move played is on it."
    )


class UndoneSerializer(serializers.Serializer[Any]):
    line = MovesField(help_text="From the start. Its last move is the one that lost.")
    better = MovesField(help_text="A win from the position before that move.")
    at_ms = serializers.IntegerField(help_text="When it was played.")
    left_at_ms = serializers.IntegerField(help_text="When the player turned back.")


class ReviewSerializer(serializers.Serializer[Any]):
    verdict = VerdictField()
    last_winnable = serializers.IntegerField(allow_null=True, help_text="An index into `points`.")
    losing_move = serializers.IntegerField(allow_null=True, help_text="Likewise; only if proved.")
    wasted = serializers.IntegerField()
    points = PointSerializer(many=True, help_text="The start, then one for each move that stands.")
    undone = UndoneSerializer(many=True, help_text="Up to three losing moves that were taken back.")


class FactsSerializer(serializers.Serializer[Any]):
    deal = serializers.IntegerField()
    verdict = VerdictField()
    par = serializers.IntegerField(allow_null=True, help_text="The shortest win found.")
    fewest_cells = serializers.IntegerField(allow_null=True)
    difficulty = serializers.ChoiceField(Difficulty.values, allow_null=True)


class WinnableGameSerializer(GiveUpSerializer):
    difficulty = serializers.ChoiceField(Difficulty.values, default=None, allow_null=True)
    pool = serializers.ChoiceField(list(POOLS), default="classic")
    autoplay = serializers.BooleanField(default=True)
    free_cells = serializers.IntegerField(min_value=0, max_value=MAX_CELLS, default=MAX_CELLS)
