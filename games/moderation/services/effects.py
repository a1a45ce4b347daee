"""What each action changes. Only `deciding.decide` calls these, with the player's row locked."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from common.broadcasts import publish
from common.errors import MalformedError
from common.tokens import random_token
from games.leaderboards import services as boards
from games.moderation.models import Action, BlockedName, Case, FormerName, Match
from games.moderation.services.log import log
from games.moderation.targets import Target
from games.races.models import Race
from games.races.services import chat, finishing, lobby
from games.races.services.finishing import repairing_results
from games.records.models import Game, Standing

NEUTRAL_NAME_PREFIX = "Player-"


@dataclass(frozen=True)
class Order:
    moderator: User
    target: Target
    reason: str
    length: timedelta | None = None
    """Of a suspension."""

    @property
    def player(self) -> User:
        return self.target.player


def set_standing(standing: Standing, order: Order) -> None:
    game = order.target.game
    assert game is not None
    _set_standings(order.player, [game], standing)


def void_held(order: Order) -> str:
    """Each result gets an entry of its own, so that each can be restored by itself."""
    held = list(order.player.games.filter(standing=Standing.HELD).select_related("player"))
    for game in held:
        target = Target.of(game)
        log(
            moderator=order.moderator,
            action=Action.VOID,
            target=target,
            reason=order.reason,
            case=target.waiting_case(),
        )
    Case.objects.waiting().filter(game__in=held).update(closed_at=timezone.now())
    _set_standings(order.player, held, Standing.VOIDED)
    return f"{len(held)} in all"


def set_hidden(hidden: bool, order: Order) -> None:
    assert order.target.message is not None
    chat.set_hidden(message=order.target.message, hidden=hidden)


def cancel_race(order: Order) -> None:
    assert order.target.race is not None
    finishing.cancel(race=order.target.race, reason=f"Cancelled by a moderator: {order.reason}")


def set_barred(barred: bool, order: Order) -> None:
    with repairing_results(order.player):
        _change(order.player, is_barred=barred)


def set_muted(muted: bool, order: Order) -> None:
    _change(order.player, is_muted=muted)


def rename(order: Order) -> str:
    player, old_name = order.player, order.player.name
    if player.is_guest:
        _change(player, nickname="")
    else:
        keep_for_signing_in(name=old_name, player=player)
        _change(player, username=NEUTRAL_NAME_PREFIX + random_token(8))
    BlockedName.objects.get_or_create(
        text=old_name, match=Match.WHOLE, defaults={"note": "Added by a forced rename."}
    )
    for race in Race.objects.unsettled().filter(entrants__player=player):
        publish(race.topic, "changed")
    return f"from {old_name} to {player.name}"


def keep_for_signing_in(*, name: str, player: User) -> None:
    FormerName.objects.update_or_create(key=name_key(name), defaults={"player": player})


def suspend(order: Order) -> str:
    if order.length is None or order.length <= timedelta():
        raise MalformedError("malformed", "Say how long the suspension lasts.")
    until = timezone.now() + order.length
    lobby.leave_every_room(order.player)
    _change(order.player, suspended_until=until)
    return f"until {until:%Y-%m-%d %H:%M} UTC"


def ban(order: Order) -> None:
    with repairing_results(order.player):
        lobby.leave_every_room(order.player)
        _change(order.player, is_active=False)


def reinstate(order: Order) -> None:
    with repairing_results(order.player, None if order.player.is_banned else []):
        _change(order.player, is_active=True, suspended_until=None)


def nothing(order: Order) -> None:
    """For an action that only closes the case."""


def _change(player: User, **fields: Any) -> None:
    """Through `save`, whose receivers update the boards and close sockets."""
    for name, value in fields.items():
        setattr(player, name, value)
    player.save(update_fields=list(fields))


def _set_standings(player: User, games: list[Game], standing: Standing) -> None:
    # A held win has kept its place in a race all along.
    misplaced = [game for game in games if Standing.VOIDED in (game.standing, standing)]
    with repairing_results(player, misplaced):
        for game in games:
            game.standing = standing
        Game.objects.filter(pk__in=[game.pk for game in games]).update(standing=standing)
    boards.recount(player_id=player.pk)
