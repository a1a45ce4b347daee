"""A race, as its games see it."""

from django.db.models import Q
from django.utils.translation import gettext_lazy

from accounts.models import User
from common.broadcasts import publish
from games.races.models import Race
from games.races.models.races import Visibility, topic_of
from games.races.services.finishing import settle
from games.records.competitions import TimedCompetition
from games.records.models import Game, Kind, Status

SHOWN_LIVE = ("version", "home", "moves", "position", "status", "time_ms")


class Racing(TimedCompetition):
    why_no_help = gettext_lazy(
        "This deal is being raced right now. Help comes back when the race ends."
    )

    def deals_without_help(self, player: User | None) -> set[int]:
        """Strangers keep their help on an unrated deal, or opening a room could switch it off."""
        concerned = Q(rated=True) | Q(entrants__player=player) if player else Q(rated=True)
        deals = Race.objects.under_way().filter(concerned).values_list("deal", flat=True)
        return set(filter(None, deals))

    def event_url(self, game: Game, viewer: User | None) -> str | None:
        """A room's code is its invitation, so a public replay must not give a private one away."""
        known = Q(visibility=Visibility.PUBLIC) | (Q(entrants__player=viewer) if viewer else Q())
        race = Race.objects.filter(known, code=game.event).first()
        return race.get_absolute_url() if race else None

    def game_moved(self, game: Game) -> None:
        progress = {name: getattr(game, name) for name in SHOWN_LIVE}
        publish(topic_of(game.event), "moved", game=game.pk, progress=progress)

    def game_ended(self, game: Game) -> None:
        games = Game.objects.filter(kind=Kind.RACE, event=game.event)
        if not games.filter(status=Status.PLAYING).exists():
            for race in Race.objects.under_way().filter(code=game.event):
                settle(race=race)
