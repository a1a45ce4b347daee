"""Games as JSON, for routes, pages and sockets. `serializers` describes these in the schema."""

from typing import Any

from django.utils import timezone

from accounts.models import User
from games.engine import SUITS, Position
from games.records.models import MILLISECOND, Game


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
        "kind": str(game.kind),
        "imported": game.is_imported,
        "offline": game.offline,
        "player": game.player.as_json(),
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
