"""What a race tells the processes that hold its sockets."""

from typing import Any

from common.news import publish
from games.races.progress import Progress
from games.records.models import Game


def topic_of(code: str) -> str:
    return f"race.{code}"


def race_changed(code: str) -> None:
    """Rooms read the race again."""
    publish(topic_of(code), "changed")


def game_progressed(code: str, game: Game) -> None:
    progress = {name: getattr(game, name) for name in Progress.__slots__}
    publish(topic_of(code), "progress", game=game.pk, progress=progress)


def tell_room(code: str, message: dict[str, Any], *, except_ids: list[int] | None = None) -> None:
    publish(topic_of(code), "forward", message=message, except_ids=except_ids or [])
