"""What a game belongs to. Each kind of game has one `Competition`, which records ask about it."""

from collections.abc import Iterable
from datetime import datetime

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.records.models import Game, Kind, Status


class Competition:
    """These answers are solo play's. The other kinds override what differs."""

    why_no_help: StrOrPromise = gettext_lazy(
        "There is no help with this game until its race, day or tournament is over."
    )

    def may_see(self, game: Game, viewer: User | None) -> bool:
        if viewer is not None and viewer.pk == game.player_id:
            return True
        return game.status != Status.PLAYING and not game.is_private

    def may_play(self, game: Game, now: datetime) -> bool:
        return game.status == Status.PLAYING

    def may_have_help(self, game: Game) -> bool:
        return not game.is_private

    def deals_without_help(self, player: User | None) -> Iterable[int]:
        """Those that this player gets no help on now, in any game or on a pasted board."""
        return ()

    def event_url(self, game: Game, viewer: User | None) -> str | None:
        """Its race's or tournament's page, if this viewer may be shown the way there."""
        return None

    def game_moved(self, game: Game) -> None:
        """A batch has been stored. Nothing here may query: it runs for every move."""

    def game_ended(self, game: Game) -> None:
        """The last of `ending.STEPS`."""


class TimedCompetition(Competition):
    """Its games have a start and a time limit."""

    def may_see(self, game: Game, viewer: User | None) -> bool:
        return game.has_started and super().may_see(game, viewer)

    def may_play(self, game: Game, now: datetime) -> bool:
        in_time = game.closes_at is not None and game.dealt_at <= now < game.closes_at
        return in_time and super().may_play(game, now)

    def may_have_help(self, game: Game) -> bool:
        return game.status != Status.PLAYING and super().may_have_help(game)


COMPETITIONS: dict[str, Competition] = {Kind.SOLO: Competition()}
"""By `Game.kind`. `freecell_site.steps` adds the others."""


def competition_of(game: Game) -> Competition:
    return COMPETITIONS[game.kind]


def may_see(game: Game, viewer: User | None) -> bool:
    return competition_of(game).may_see(game, viewer)
