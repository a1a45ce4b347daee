"""What each action changes. Only `deciding.decide` calls these, with the player's row locked."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from common.errors import MalformedError, RefusedError
from common.tokens import random_token
from games.leaderboards import services as boards
from games.moderation.models import Action, BlockedName, Case, FormerName, Match
from games.moderation.services.recording import log
from games.moderation.targets import Target
from games.races.models import Race
from games.races.models.races import RaceQuerySet
from games.races.services import chat, finishing, lobby
from games.races.services.changing import changing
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
    earlier, game.standing = game.standing, standing
    game.save(update_fields=["standing"])
    boards.repair(player_id=game.player_id)
    # A held win has kept its place in a race all along.
    if Standing.VOIDED in (earlier, standing):
        finishing.repair_results(player=order.player, game=game)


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
    Game.objects.filter(pk__in=[game.pk for game in held]).update(standing=Standing.VOIDED)
    boards.repair(player_id=order.player.pk)
    if any(game.closes_at for game in held):
        finishing.repair_results(player=order.player)
    return f"{len(held)} in all"


def set_hidden(hidden: bool, order: Order) -> None:
    assert order.target.message is not None
    chat.set_hidden(message=order.target.message, hidden=hidden)


def cancel_race(order: Order) -> None:
    assert order.target.race is not None
    finishing.cancel(race=order.target.race, reason=f"Cancelled by a moderator: {order.reason}")


def set_barred(barred: bool, order: Order) -> None:
    _change(order.player, is_barred=barred)
    finishing.repair_results(player=order.player)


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
    for race in _open_rooms(player):
        with changing(race):
            pass
    return f"from {old_name} to {player.name}"


def keep_for_signing_in(*, name: str, player: User) -> None:
    FormerName.objects.update_or_create(key=name_key(name), defaults={"player": player})


def suspend(order: Order) -> str:
    if order.length is None or order.length <= timedelta():
        raise MalformedError("malformed", "Say how long the suspension lasts.")
    until = timezone.now() + order.length
    _leave_rooms(order.player)
    _change(order.player, suspended_until=until)
    return f"until {until:%Y-%m-%d %H:%M} UTC"


def ban(order: Order) -> None:
    _leave_rooms(order.player)
    _change(order.player, is_active=False)
    finishing.repair_results(player=order.player)


def reinstate(order: Order) -> None:
    was_banned = order.player.is_banned
    _change(order.player, is_active=True, suspended_until=None)
    if was_banned:
        finishing.repair_results(player=order.player)


def nothing(order: Order) -> None:
    """For an action that only closes the case."""


def _change(player: User, **fields: Any) -> None:
    """Through `save`, whose receivers update the boards and close sockets."""
    for name, value in fields.items():
        setattr(player, name, value)
    player.save(update_fields=list(fields))


def _open_rooms(player: User) -> RaceQuerySet:
    return Race.objects.filter(entrants__player=player, finished_at=None, cancelled_at=None)


def _leave_rooms(player: User) -> None:
    """Or the others would wait for someone who can neither move nor say that they are ready."""
    for race in _open_rooms(player):
        with suppress(RefusedError):
            lobby.leave(race=race, player=player)
