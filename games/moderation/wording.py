"""What notices and the moderators' pages call things."""

from datetime import date

from django.utils.text import Truncator

from games.moderation.targets import Target
from games.records.models import Game, Kind, Status


def describe(target: Target) -> str:
    """To follow "your" or a player's name: "win on deal 617"."""
    if target.game:
        outcome = "win" if target.game.status == Status.WON else "game"
        return f"{outcome} on {deal_name(target.game)}"
    if target.message:
        return f"message “{Truncator(target.message.text).chars(60)}”"
    return f"race {target.race.code}" if target.race else "account"


def deal_name(game: Game) -> str:
    if game.kind == Kind.DAILY:
        day = date.fromisoformat(game.event)
        return f"the daily deal of {day.day} {day:%B}"
    if game.public_deal:
        return f"deal {game.public_deal}"
    return "a secret deal" if game.deal else "a custom layout"
