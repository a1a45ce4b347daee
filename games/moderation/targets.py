"""What a report or a decision is about, and what notices and the admin call it."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.locks import lock_players, lock_results
from accounts.models import User
from common.errors import ConflictError
from games.moderation.models import Action, Case, Decision
from games.moderation.models.cases import NAMED_FIELDS, Named
from games.races.models import ChatMessage, Race
from games.records.models import Game, Kind, Status


@dataclass(frozen=True)
class Target:
    """A player, and at most one thing of theirs."""

    player: User
    game: Game | None = None
    message: ChatMessage | None = None
    race: Race | None = None
    named: Named | None = None
    """Its player is a club's author, or the organiser of a tournament or series."""

    @classmethod
    def of(cls, thing: User | Game | ChatMessage | Race | Named | Case) -> "Target":
        match thing:
            case User():
                return cls(thing)
            case Game():
                return cls(thing.player, game=thing)
            case ChatMessage():
                return cls(thing.author, message=thing)
            case Race():
                if player := thing.host or racers(thing).first():
                    return cls(player, race=thing)
                raise ConflictError("does_not_apply", "Nobody is in this race.")
            case Case() if thing.named:
                return cls(thing.player, named=thing.named)
            case Case():
                return cls.of(thing.game or thing.message or thing.player)
            case _:
                if thing.author:
                    return cls(thing.author, named=thing)
                raise ConflictError(
                    "does_not_apply", _("This is the site’s own. Tell its operator.")
                )

    @classmethod
    def logged_in(cls, decision: Decision) -> "Target":
        return cls(decision.player, decision.game, decision.message, decision.race, decision.named)

    @property
    def thing(self) -> User | Game | ChatMessage | Race | Named:
        return self.game or self.message or self.race or self.named or self.player

    @property
    def keys(self) -> dict[str, Any]:
        """The fields that name its thing in a case or in the log, but for a race."""
        keys: dict[str, Any] = {"game": self.game, "message": self.message}
        named = {str(self.named._meta.model_name): self.named} if self.named else {}
        return keys | dict.fromkeys(NAMED_FIELDS) | named

    @property
    def description(self) -> str:
        """For the admin, to follow a player's name: "win on deal 617"."""
        if self.game and self.game.status == Status.PLAYING:
            return "game in progress"
        if self.game:
            outcome = "win" if self.game.status == Status.WON else "game"
            return f"{outcome} on {deal_name(self.game)}"
        if self.message:
            return f"message “{_excerpt(self.message)}”"
        if self.named:
            return f"{self.named._meta.verbose_name} “{self.named.name}”"
        return f"race {self.race.code}" if self.race else "account"

    @property
    def title(self) -> str:
        return str(self.race) if self.race else f"{self.player.name}’s {self.description}"

    def notice_of(self, action: Action) -> tuple[str, dict[str, Any]]:
        """The code of the sentence that tells of it, and the values that name the thing."""
        if self.game and action in (Action.HOLD, Action.CLEAR, Action.VOID, Action.RESTORE):
            is_a_win = self.game.status == Status.WON or action in (Action.HOLD, Action.CLEAR)
            kind, values = _kind_of_deal(self.game)
            return f"{action}.{'win' if is_a_win else 'game'}.{kind}", values
        if self.message and action in (Action.HIDE, Action.SHOW):
            return action.value, {"message": _excerpt(self.message)}
        if self.race and action == Action.CANCEL_RACE:
            return action.value, {"race": self.race.code}
        if self.named and action == Action.RESET_WORDS:
            return f"{action}.{self.named._meta.model_name}", {"name": self.named.name}
        if self.named and action in (
            Action.CLOSE_CLUB,
            Action.CANCEL_TOURNAMENT,
            Action.STOP_SERIES,
        ):
            return action.value, {"name": self.named.name}
        return action.value, {}

    def lock(self) -> None:
        """Take turns on the player's row, and see what whoever went first has done."""
        lock_players(self.player.pk)
        for thing in (self.player, self.game, self.message, self.race):
            if thing:
                thing.refresh_from_db()
        if self.named:
            _lock_named(self.named)
        if not (self.race or self.named) and Target.of(self.thing).player != self.player:
            raise ConflictError("does_not_apply", _("Its player has just signed in. Try again."))

    def waiting_case(self) -> Case | None:
        if self.race:
            return None
        cases = Case.objects.waiting().filter(**self.keys)
        return (cases.filter(player=self.player) if self.thing == self.player else cases).first()


def _excerpt(message: ChatMessage) -> str:
    return Truncator(message.text).chars(60)


def _lock_named(named: Named) -> None:
    """Its player's row is not enough: others can edit it, and an unused tournament is deleted."""
    lock_results()
    rows: QuerySet[Any] = type(named).objects.select_for_update(no_key=True)
    try:
        named.refresh_from_db(from_queryset=rows)
    except ObjectDoesNotExist:
        raise ConflictError("does_not_apply", _("It no longer exists.")) from None


def racers(race: Race) -> QuerySet[User]:
    return User.objects.filter(entries__race=race).order_by("entries")


def is_public(game: Game) -> bool:
    """Staff compete too, so they see a game's number only when everyone can.

    `Game.public_deal` is not enough: someone may have dealt a secret deal by its number.
    """
    return game.status != Status.PLAYING and not game.is_private


def deal_name(game: Game) -> str:
    """For the admin."""
    kind, _values = _kind_of_deal(game)
    if kind == "daily":
        day = date.fromisoformat(game.event)
        return f"the daily deal of {day.day} {day:%B}"
    if kind == "private":
        return "a deal that is still private"
    return f"deal {game.deal}" if kind == "numbered" else "a custom layout"


def _kind_of_deal(game: Game) -> tuple[str, dict[str, Any]]:
    if game.kind == Kind.DAILY:
        return "daily", {"day": game.event}
    if not is_public(game):
        return "private", {}
    return ("numbered", {"deal": game.deal}) if game.deal else ("custom", {})
