"""A tournament, as its games see it."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.records.competitions import TimedCompetition
from games.records.models import Game, Kind
from games.tournaments.lookups import may_open
from games.tournaments.models import Deal, Tournament, Visibility
from games.tournaments.services.running import note_the_end_of


class TournamentPlay(TimedCompetition):
    why_no_help = gettext_lazy(
        "This deal is part of a tournament. Help comes back when the tournament ends."
    )

    def deals_without_help(self, player: User | None) -> list[int]:
        """Nobody knows the cards of one that has not been dealt yet."""
        dealt = Game.objects.filter(deal=OuterRef("number"))
        return list(_deals_in_play().filter(Exists(dealt)).values_list("number", flat=True))

    def event_url(self, game: Game, viewer: User | None) -> str | None:
        tournament = Tournament.objects.select_related("club").filter(code=game.event).first()
        if tournament is None or not may_open(tournament, viewer):
            return None
        is_known = tournament.visibility != Visibility.LINK or tournament.is_run_by(viewer)
        if is_known or (viewer and tournament.entries.filter(player=viewer).exists()):
            return tournament.get_absolute_url()
        return None

    def game_ended(self, game: Game) -> None:
        note_the_end_of(game)


def hide_tournament_deals(games: Sequence[Game]) -> None:
    """Whoever works out a number may play it alone, but cannot publish a replay that way."""
    solo = [game for game in games if game.kind == Kind.SOLO and game.deal]
    if solo and (deal := _deals_in_play().filter(number=solo[0].deal or 0).first()):
        until = deal.tournament.secret_until
        for game in solo:
            game.private_until = max(game.private_until or until, until)


def _deals_in_play() -> QuerySet[Deal]:
    return Deal.objects.filter(tournament__in=Tournament.objects.running()).order_by()
