from typing import Any

from django.utils.translation import gettext_lazy
from rest_framework import serializers

from accounts.serializers import PlayerSerializer
from games import engine
from games.engine import ALL_DEALS
from games.records import services
from games.records.models import Kind, Status
from games.records.services.dealing import POOLS

MAX_OFFLINE_COMMANDS = 10_000
"""They fit in one request."""


class DealField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        wrong = gettext_lazy("Deals are numbered from 1 to 8,589,934,591.")
        super().__init__(
            min_value=ALL_DEALS[0],
            max_value=ALL_DEALS[-1],
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), wrong),
            **options,
        )


class ColumnsField(serializers.ListField):
    """Eight columns of cards like "TD", each with its buried card first."""

    child = serializers.ListField(child=serializers.CharField())


class PositionSerializer(serializers.Serializer[Any]):
    columns = ColumnsField()
    cells = serializers.ListField(child=serializers.CharField(allow_null=True))
    foundations = serializers.DictField(child=serializers.IntegerField())


class GameSerializer(PositionSerializer):
    id = serializers.CharField()
    deal = serializers.IntegerField(allow_null=True, help_text="Null while it is kept secret.")
    version = serializers.IntegerField(help_text="How many commands have been accepted.")
    status = serializers.ChoiceField(Status.values)
    moves = serializers.IntegerField()
    time_ms = serializers.IntegerField(allow_null=True, help_text="Ranked time; null until won.")
    autoplay = serializers.BooleanField()
    allow_undo = serializers.BooleanField()
    free_cells = serializers.IntegerField()
    assisted = serializers.BooleanField(help_text="Its player has had the solver's help on it.")
    kind = serializers.ChoiceField(Kind.values)
    imported = serializers.BooleanField(help_text="Pasted or copied, and so never ranked.")
    offline = serializers.BooleanField(
        help_text="Played without the server. Its time is the device's, so it is never ranked."
    )
    player = PlayerSerializer()


class LogEntrySerializer(serializers.Serializer[Any]):
    command = serializers.CharField()
    at_ms = serializers.IntegerField()


class RecordSerializer(serializers.Serializer[Any]):
    """All that it takes to resume or replay a game."""

    game = GameSerializer()
    start = ColumnsField()
    start_position = PositionSerializer(help_text="Differs from `start` only on a pasted layout.")
    commands = LogEntrySerializer(many=True)
    elapsed_ms = serializers.IntegerField()
    remaining_ms = serializers.IntegerField(allow_null=True, help_text="Null without a limit.")
    mine = serializers.BooleanField()


class DealSerializer(serializers.Serializer[Any]):
    number = DealField()
    columns = ColumnsField(read_only=True)


class GiveUpSerializer(serializers.Serializer[Any]):
    give_up = serializers.ListField(
        child=serializers.CharField(max_length=12),
        max_length=10,
        default=None,
        allow_null=True,
        help_text="Ids of running games that the player has agreed to give up. With this, even "
        "empty, any other that has a move in it or is a daily answers 409 `game_in_progress`.",
    )


class NewGameSerializer(GiveUpSerializer):
    deal = DealField(default=None, allow_null=True, help_text="Without it, the site picks one.")
    pool = serializers.ChoiceField(list(POOLS), default="classic", help_text="What it picks from.")
    autoplay = serializers.BooleanField(default=True)
    free_cells = serializers.IntegerField(
        min_value=0, max_value=engine.MAX_CELLS, default=engine.MAX_CELLS
    )


class OfflineEntrySerializer(LogEntrySerializer):
    at_ms = serializers.IntegerField(min_value=0, help_text="Since the deal, by the device.")


class OfflineGameSerializer(serializers.Serializer[Any]):
    id = serializers.RegexField(r"^o[a-z0-9]{11}\Z", help_text='"o" and 11 random characters.')
    ticket = serializers.RegexField(
        r"^[0-9]{1,18}:(guest|member):[0-9a-f]{32}\Z",
        default=None,
        allow_null=True,
        help_text="`data-ticket` on its player's pages. Without it, the game is the caller's.",
    )
    deal = DealField()
    free_cells = serializers.IntegerField(
        min_value=0, max_value=engine.MAX_CELLS, default=engine.MAX_CELLS
    )
    autoplay = serializers.BooleanField(default=True)
    elapsed_ms = serializers.IntegerField(min_value=0, help_text="From the deal until now.")
    commands = serializers.ListField(
        child=OfflineEntrySerializer(), max_length=MAX_OFFLINE_COMMANDS, help_text="All of them."
    )
    abandoned = serializers.BooleanField(default=False)


class BatchSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=0, help_text="The version that the batch follows.")
    moves = serializers.ListField(
        child=serializers.CharField(),
        min_length=1,
        max_length=services.MAX_BATCH,
        help_text='Like "3a", "26v4", "undo", "redo" or "restart".',
    )


# Making a serializer costs more than using one, and `run_validation` leaves nothing in it.
batch_reader = BatchSerializer()
