"""Demo players who are really there: they keep rooms open and race, by the site's own services."""

import random
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.utils import timezone

from accounts import presence
from accounts.models import Presence, User
from common.errors import RefusedError
from freecell_site.demo.players import Player, Table
from games import solver
from games.races.models import Entrant, Invitation, Race, Visibility
from games.races.services import lobby, starting
from games.records.models import Game, Status
from games.records.services import abandon, play_moves

OPEN_ROOMS, RACERS, ONLINE = 2, 4, 3
LOOK_EVERY_S = 2


@dataclass
class Plan:
    game: Game
    commands: deque[str]
    gaps_ms: Iterator[int]
    due: float = 0

    def think(self, now: float) -> None:
        self.due = now + next(self.gaps_ms) / 1000


class Company:
    def __init__(self, players: Sequence[Player]) -> None:
        self._players = {player.user.pk: player for player in players}
        self._table = Table(random.Random())
        self._plans: dict[str, Plan] = {}
        self._presences: dict[tuple[User, str], Presence] = {}

    def play_on(self) -> None:
        try:
            while True:
                self.look_around(now := time.monotonic())
                while (moment := time.monotonic()) < now + LOOK_EVERY_S:
                    self.move(moment)
                    time.sleep(0.05)
        finally:
            self._be_at(set())

    def look_around(self, now: float) -> None:
        for act in (self._accept_challenges, self._get_ready, self._open_a_room, self._race):
            with suppress(RefusedError):  # Someone was quicker. The next look tries again.
                act()
        seats = {(seat.player, seat.race.topic) for seat in self._seats() if seat.player}
        online = {(player.user, "site") for player in list(self._players.values())[:ONLINE]}
        self._be_at(seats | online)
        dealt = Game.objects.filter(
            player__in=self._players, status=Status.PLAYING, started_at__lte=timezone.now()
        )
        self._plans = {game.pk: self._plans.get(game.pk) or self._plan(game, now) for game in dealt}

    def move(self, now: float) -> None:
        for plan in self._plans.values():
            if plan.due <= now and plan.game.status == Status.PLAYING:
                plan.think(now)
                with suppress(RefusedError):  # Its time is up.
                    _take_a_turn(plan)

    def _seats(self) -> list[Entrant]:
        seats = Entrant.objects.filter(race__in=Race.objects.unsettled(), left=False)
        return list(seats.filter(player__in=self._players).select_related("race", "player"))

    def _free(self, count: int) -> list[User]:
        free = sorted(self._players.keys() - {seat.player_id for seat in self._seats()})
        drawn = self._table.chance.sample(free, min(count, len(free)))
        return [self._players[pk].user for pk in drawn]

    def _accept_challenges(self) -> None:
        asked = Invitation.objects.filter(recipient__in=self._players, answered=False)
        for invitation in asked.filter(race__in=Race.objects.lobbies()):
            with suppress(RefusedError):
                lobby.join(race=invitation.race, player=invitation.recipient)

    def _get_ready(self) -> None:
        """A host starts as soon as there is someone to race, and everyone is ready."""
        for seat in self._seats():
            if seat.player and seat.race.starts_at is None:
                if not seat.ready:
                    lobby.set_ready(race=seat.race, player=seat.player, ready=True)
                readiness = list(seat.race.entrants.values_list("ready", flat=True))
                if seat.race.host_id == seat.player_id and len(readiness) > 1 and all(readiness):
                    starting.start(race=seat.race, player=seat.player)

    def _open_a_room(self) -> None:
        if Race.objects.lobbies().filter(host__in=self._players).count() < OPEN_ROOMS:
            for host in self._free(1):
                lobby.open_room(host=host, ready=True, visibility=Visibility.PUBLIC)

    def _race(self) -> None:
        is_racing = Race.objects.under_way().filter(host__in=self._players).exists()
        if not is_racing and len(field := self._free(RACERS)) > 1:
            others = [Entrant(player=other, ready=True) for other in field[1:]]
            race = lobby.open_room(host=field[0], others=others, visibility=Visibility.PUBLIC)
            starting.start(race=race, player=field[0])

    def _be_at(self, places: set[tuple[User, str]]) -> None:
        for gone in self._presences.keys() - places:
            presence.depart(self._presences.pop(gone))
        for new in places - self._presences.keys():
            self._presences[new] = presence.arrive(*new)
        presence.renew_presences()

    def _plan(self, game: Game, now: float) -> Plan:
        player = self._players[game.player_id]
        if game.version or not game.deal or not game.allow_undo:
            line = list(map(str, solver.solve(game.as_play().position).line))
        else:
            line = list(map(str, self._table.line(game.deal, player.skill)))
        plan = Plan(game, deque(line), self._table.human_gaps(player))
        plan.think(now)
        return plan


def _take_a_turn(plan: Plan) -> None:
    game = plan.game
    if plan.commands:
        moves = [plan.commands.popleft()]
        plan.game = play_moves(
            player_id=game.player_id, game_id=game.pk, version=game.version, moves=moves
        )
    else:
        abandon(game)
