"""Games as JSON. The classes describe the shapes; plain functions fill them, on every move."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers

from accounts.api.serializers import PlayerSerializer, player_json
from accounts.models import User
from games.engine import ALL_DEALS, SUITS, Position
from games.records.models import MILLISECOND, Game, Status


class DealField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        wrong = f"Deals are numbered from 1 to {ALL_DEALS[-1]:,}."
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


def position_json(position: Position) -> dict[str, Any]:
    return {
        "columns": [[str(card) for card in column] for column in position.columns],
        "cells": [None if card is None else str(card) for card in position.cells],
        "foundations": dict(zip(SUITS, position.foundations, strict=True)),
    }


def game_json(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "deal": game.public_deal,
        "version": game.version,
        "status": str(game.status),
        **position_json(Position.decode(game.position)),
        "moves": game.moves,
        "time_ms": game.time_ms,
        "autoplay": game.autoplay,
        "allow_undo": game.allow_undo,
        "free_cells": game.free_cells,
        "assisted": game.assisted,
        "player": player_json(game.player),
    }


def record_json(game: Game, viewer: User | None) -> dict[str, Any]:
    now = timezone.now()
    start = position_json(Position.decode(game.start))
    closes_at = game.closes_at
    return {
        "game": game_json(game),
        "start": start["columns"],
        "start_position": start,
        "commands": [entry._asdict() for entry in game.entries()],
        "elapsed_ms": game.ms_at(game.ended_at or now),
        "remaining_ms": None if closes_at is None else max(0, (closes_at - now) // MILLISECOND),
        "mine": viewer is not None and viewer.pk == game.player_id,
    }
