from dataclasses import dataclass

from accounts.locks import lock_players
from accounts.models import User
from common.errors import ConflictError
from games.moderation.models import Case, Decision
from games.races.models import ChatMessage, Race
from games.records.models import Game


@dataclass(frozen=True)
class Target:
    """What a report or a decision is about: a player, and at most one thing of theirs."""

    player: User
    game: Game | None = None
    message: ChatMessage | None = None
    race: Race | None = None

    @classmethod
    def of(cls, thing: User | Game | ChatMessage | Race | Case) -> "Target":
        match thing:
            case User():
                return cls(thing)
            case Game():
                return cls(thing.player, game=thing)
            case ChatMessage():
                return cls(thing.author, message=thing)
            case Race():
                return cls(thing.host or User.objects.filter(entries__race=thing)[0], race=thing)
            case Case():
                return cls.of(thing.game or thing.message or thing.player)

    @classmethod
    def logged_in(cls, decision: Decision) -> "Target":
        return cls(decision.player, decision.game, decision.message, decision.race)

    @property
    def thing(self) -> User | Game | ChatMessage | Race:
        return self.game or self.message or self.race or self.player

    def lock(self) -> None:
        """Take turns on the player's row, and see what whoever went first has done."""
        lock_players(self.player.pk)
        for thing in (self.player, self.game, self.message, self.race):
            if thing:
                thing.refresh_from_db()
        if not self.race and Target.of(self.thing).player != self.player:
            raise ConflictError("does_not_apply", "Its player has just signed in. Try again.")

    def waiting_case(self) -> Case | None:
        if self.race:
            return None
        cases = Case.objects.waiting().filter(game=self.game, message=self.message)
        return (cases if self.game or self.message else cases.filter(player=self.player)).first()
