"""What each action changes. Only `deciding.decide` calls these, with the player's row locked."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from common.broadcasts import publish
from common.errors import MalformedError
from common.tokens import random_token
from games.clubs import members
from games.clubs import services as clubs
from games.clubs.models import Club
from games.leaderboards import services as boards
from games.moderation.models import Action, BlockedName, FormerName, Match
from games.moderation.services.log import log
from games.moderation.targets import Target
from games.races.models import Race
from games.races.services import chat, finishing, lobby
from games.races.services.finishing import repairing_results
from games.records.models import Game, Standing
from games.tournaments.models import Series, Tournament
from games.tournaments.services import organising, series
from games.tournaments.services.results import repairing_standings

NEUTRAL_NAME_PREFIX = "Player-"


@dataclass(frozen=True)
class ActionRequest:
    moderator: User
    target: Target
    reason: str
    length: timedelta | None = None
    """Of a suspension."""

    @property
    def player(self) -> User:
        return self.target.player

    @property
    def cancellation(self) -> str:
        """Stored in English. The page of a race or a tournament knows it by how it starts."""
        return f"Cancelled by a moderator: {self.reason}"


@dataclass(frozen=True)
class Outcome:
    detail: str = ""
    """For the log."""
    values: dict[str, Any] = field(default_factory=dict)
    """For the notice."""

    @classmethod
    def of_a_rename(cls, name: str, new_name: str) -> "Outcome":
        return cls(f"from {name} to {new_name}", {"name": name, "new_name": new_name})


def set_standing(standing: Standing, asked: ActionRequest) -> None:
    game = asked.target.game
    assert game is not None
    _set_standings(asked.player, [game], standing)


def void_held(asked: ActionRequest) -> Outcome:
    """Each result gets an entry of its own, so that each can be restored by itself."""
    held = list(asked.player.games.filter(standing=Standing.HELD).select_related("player"))
    for game in held:
        target = Target.of(game)
        log(
            moderator=asked.moderator,
            action=Action.VOID,
            target=target,
            reason=asked.reason,
            case=target.waiting_case(),
        )
    _set_standings(asked.player, held, Standing.VOIDED)
    return Outcome(f"{len(held)} in all", {"count": len(held)})


def set_hidden(hidden: bool, asked: ActionRequest) -> None:
    assert asked.target.message is not None
    chat.set_hidden(message=asked.target.message, hidden=hidden)


def cancel_race(asked: ActionRequest) -> None:
    assert asked.target.race is not None
    finishing.cancel(race=asked.target.race, reason=asked.cancellation)


def reset_words(asked: ActionRequest) -> Outcome:
    named = asked.target.named
    assert named is not None
    earlier = asked.target.description
    if isinstance(named, Club):
        named.reset_words()
    else:
        series.reset_words(named)
    return Outcome(f"{earlier} to “{named.name}”", {"new_name": named.name})


def close_club(asked: ActionRequest) -> None:
    assert isinstance(asked.target.named, Club)
    clubs.close(asked.target.named)


def cancel_tournament(asked: ActionRequest) -> None:
    assert isinstance(asked.target.named, Tournament)
    organising.cancel(tournament=asked.target.named, reason=asked.cancellation)


def stop_series(asked: ActionRequest) -> None:
    assert isinstance(asked.target.named, Series)
    series.stop_series(series=asked.target.named, reason=asked.cancellation)


def set_barred(barred: bool, asked: ActionRequest) -> None:
    with repairing_results(asked.player), repairing_standings(asked.player):
        _change(asked.player, is_barred=barred)


def set_muted(muted: bool, asked: ActionRequest) -> None:
    _change(asked.player, is_muted=muted)


def rename(asked: ActionRequest) -> Outcome:
    player, old_name = asked.player, asked.player.name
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
    return Outcome.of_a_rename(old_name, player.name)


def keep_for_signing_in(*, name: str, player: User) -> None:
    FormerName.objects.update_or_create(key=name_key(name), defaults={"player": player})


def suspend(asked: ActionRequest) -> Outcome:
    if asked.length is None or asked.length <= timedelta():
        raise MalformedError("malformed", "Say how long the suspension lasts.")
    until = timezone.now() + asked.length
    lobby.leave_every_room(asked.player)
    _change(asked.player, suspended_until=until)
    return Outcome(f"until {until:%Y-%m-%d %H:%M} UTC", {"until": until.isoformat()})


def ban(asked: ActionRequest) -> None:
    members.pass_clubs_on(asked.player)
    with repairing_results(asked.player), repairing_standings(asked.player):
        lobby.leave_every_room(asked.player)
        _change(asked.player, is_active=False)


def reinstate(asked: ActionRequest) -> None:
    games: list[Game] | None = None if asked.player.is_banned else []
    with repairing_results(asked.player, games), repairing_standings(asked.player, games):
        _change(asked.player, is_active=True, suspended_until=None)


def nothing(asked: ActionRequest) -> None:
    """For an action that only closes reports."""


def _change(player: User, **fields: Any) -> None:
    """Through `save`, whose receivers update the boards and close sockets."""
    for name, value in fields.items():
        setattr(player, name, value)
    player.save(update_fields=list(fields))


def _set_standings(player: User, games: list[Game], standing: Standing) -> None:
    # A held win has kept its place in a race all along.
    misplaced = [game for game in games if Standing.VOIDED in (game.standing, standing)]
    with repairing_results(player, misplaced), repairing_standings(player, games):
        for game in games:
            game.standing = standing
        Game.objects.filter(pk__in=[game.pk for game in games]).update(standing=standing)
    boards.recount(player_id=player.pk)
