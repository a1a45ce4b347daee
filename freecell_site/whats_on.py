"""What the home page shows one viewer. Each list is short, whatever the size of the site."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from django.db.models import Count, F, Q, QuerySet

from accounts import friends
from accounts.models import Presence, User
from common.days import today
from games.leaderboards.daily import DailyRecord
from games.races.models import Entrant, Race
from games.races.services.lobby import MAX_RACERS
from games.races.services.matchmaking import listed_races_among, races_of
from games.records.models import Game, Status
from games.tournaments import lookups
from games.tournaments.models import Entry, Tournament

OWN_RACES, OWN_TOURNAMENTS = 2, 2
ROOMS, LIVE_RACES, FRIENDS = 3, 2, 4
RUNNING_TOURNAMENTS, NEXT_TOURNAMENTS = 2, 3
LANES = 3


@dataclass(frozen=True)
class LiveRace:
    race: Race
    leaders: list[Entrant]


@dataclass(frozen=True)
class WhatsOn:
    viewer: User | None

    @cached_property
    def games(self) -> list[Game]:
        """The current one first, then any that are set aside."""
        return list(self.viewer.games.running_solo()) if self.viewer else []

    @property
    def unfinished_game(self) -> Game | None:
        """Not today's daily deal, which has its own card."""
        current = self.games[0] if self.games else None
        return current if current and current.version and current.event != str(today()) else None

    @cached_property
    def own_races(self) -> list[Race]:
        running_first = (F("starts_at").desc(nulls_last=True), "-created_at")
        return list(_counted(races_of(self.viewer)).order_by(*running_first)[:OWN_RACES])

    @cached_property
    def own_entries(self) -> list[Entry]:
        """In running tournaments that still have something for the viewer to play."""
        if self.viewer is None:
            return []
        entries = self.viewer.tournament_entries.entered().filter(
            Q(played__lt=F("tournament__deal_count")) | Q(game__status=Status.PLAYING),
            Q(tournament__club=None) | Q(tournament__club__memberships__player=self.viewer),
            tournament__in=Tournament.objects.running(),
            left=False,
            out_after=None,
        )
        short = entries.select_related("tournament").defer("stored_results")
        return list(short.order_by("tournament__duration_s", "pk")[:OWN_TOURNAMENTS])

    @cached_property
    def tournaments(self) -> list[Tournament]:
        """The biggest that are running, then the next. Those that the viewer is in come first."""
        shown = lookups.whats_on(self.viewer)
        biggest = shown.filter(round__gt=0).order_by("-has_entered", "-entrant_count", "pk")
        running = list(biggest[:RUNNING_TOURNAMENTS])
        repeats = Q(series__in=[t.series_id for t in running if t.series_id], has_entered=False)
        coming = shown.filter(round=0).exclude(repeats).order_by("-has_entered", "starts_at", "pk")
        return running + sorted(coming[:NEXT_TOURNAMENTS], key=attrgetter("starts_at"))

    @cached_property
    def rooms(self) -> list[Race]:
        """Those with a seat for the viewer."""
        rooms = self._others_races.filter(Q(racers__lt=MAX_RACERS), starts_at=None)
        if self.viewer:
            rooms = rooms.exclude(room__in=self.viewer.removed_from.values("room"))
        return list(rooms.order_by("-racers", "created_at")[:ROOMS])

    @cached_property
    def live_races(self) -> list[LiveRace]:
        races = self._others_races.exclude(starts_at=None).order_by("-racers", "-starts_at")
        shown = list(races[:LIVE_RACES])
        seats = Entrant.objects.with_results().filter(
            race__in=shown, forfeited=False, game__isnull=False, player__is_active=True
        )
        in_order = seats.order_by("-game__home", "game__time_ms", "pk")
        return [
            LiveRace(race, [seat for seat in in_order if seat.race_id == race.pk][:LANES])
            for race in shown
        ]

    @cached_property
    def friend_ids(self) -> set[int]:
        return friends.friend_ids(self.viewer) if self.viewer else set()

    @cached_property
    def friends_online(self) -> list[User]:
        present = Presence.objects.live().filter(user__in=self.friend_ids).values("user")
        online = User.objects.filter(pk__in=present, is_active=True)
        return list(online.order_by("name_key")[:FRIENDS])

    @cached_property
    def daily(self) -> DailyRecord:
        return DailyRecord(self.viewer, today())

    @property
    def state(self) -> str:
        """All that the rest of the page depends on. It is loaded again when this changes."""
        attempt = self.daily.game
        parts = [self.viewer, self.daily.day, attempt and attempt.status, *self.games]
        return " ".join(map(str, parts))

    @cached_property
    def _others_races(self) -> QuerySet[Race]:
        """A block hides a room in which either player sits, since the page names the racers."""
        avoided = friends.avoided_ids(self.viewer) if self.viewer else set()
        listed = listed_races_among(self.friend_ids, avoided)
        unwanted = {*avoided, self.viewer.pk} if self.viewer else ()
        return _counted(listed.exclude(entrants__player__in=unwanted))


def _counted(races: QuerySet[Race]) -> QuerySet[Race]:
    return races.select_related("host").annotate(racers=Count("entrants"))
