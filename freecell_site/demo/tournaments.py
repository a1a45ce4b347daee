"""Clubs, and tournaments that are over, running and to come. The site's own rules rank them."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Any

from django.utils import timezone
from django.utils.text import slugify

from common.days import DAY, today
from freecell_site.demo.players import LONGEST_GAME, Player, Table
from games.clubs.models import Club, Joining, Role
from games.engine import XP_DEALS
from games.moderation.services.examining import examine
from games.records.models import Kind
from games.records.services.dealing import pick_deal
from games.tournaments import scoring
from games.tournaments.models import Entry, Format, Repeat, Series, Tournament
from games.tournaments.models.entries import Result
from games.tournaments.services import running
from games.tournaments.services.organising import schedule, set_terms
from games.tournaments.services.results import place_everyone

WEEKS_OF_THE_LEAGUE = 6
_WEEK, _HOUR = 7 * DAY, timedelta(hours=1)
_BREAK = timedelta(seconds=30)
_ROUNDS = {"format": Format.ROUNDS, "break_s": _BREAK.seconds}


def found_clubs(players: Sequence[Player]) -> Club:
    """One for each way of joining. Returns the open one, which the first player is in."""
    clubs = []
    for name, joining, description, (owner, *others) in (
        ("Lunch Club", Joining.OPEN, "A league every week. All are welcome.", players[7::-1]),
        ("Speed Team", Joining.REQUEST, "For those who count their moves.", players[0:4]),
        ("Family", Joining.INVITE, "Only by invitation.", [*players[9:13], players[0]]),
    ):
        since = owner.user.date_joined
        club = Club.objects.create(
            slug=slugify(f"Demo {name}"),
            name=f"Demo {name}",
            description=description,
            joining=joining,
            author=owner.user,
            created_at=since,
        )
        club.memberships.create(player=owner.user, role=Role.OWNER, joined_at=since)
        for other in others:
            club.memberships.create(player=other.user, joined_at=since)
        clubs.append(club)
    clubs[1].requests.create(player=players[14].user)  # For the first player to answer.
    return clubs[0]


def hold_tournaments(table: Table, players: Sequence[Player], club: Club, *, days: int) -> None:
    """The first player has entered the one that is running, and has all of its deals to play."""
    now, chance = timezone.now(), table.chance
    _hold_a_league(table, players[:8], club, days)
    knockout = _make("Knockout", players[1], now - DAY, deal_count=3, knockout=True, **_ROUNDS)
    _play_rounds(table, knockout, players[:5] if days < 7 else players)
    if days >= 7:
        sprint = _make("Sprint", players[2], now - 4 * DAY, deal_count=5, **_ROUNDS)
        _play_rounds(table, sprint, chance.sample(players, 10))

    terms = {"format": Format.OPEN, "deal_count": 5, "duration_s": 3 * 24 * 3600}
    marathon = _make("Three-Day Open", players[3], now - 6 * _HOUR, **terms)
    _enter(marathon, players[:1])
    for player, entry in _enter(marathon, players[1 : 4 if days < 7 else 12]).items():
        _play_in_order(table, player, entry, chance.randint(1, 4))
    running.advance(marathon)

    tomorrow = now.replace(minute=0, second=0, microsecond=0) + DAY
    _enter(_make("Evening Rounds", players[2], tomorrow, deal_count=4, **_ROUNDS), players[1:7])


def _hold_a_league(table: Table, players: Sequence[Player], club: Club, days: int) -> None:
    """Weekly, and last held yesterday."""
    weeks = min(WEEKS_OF_THE_LEAGUE, 1 + (days - 2) // 7)
    series = Series(
        name="Demo Lunch League",
        organiser=club.author,
        club=club,
        format=Format.OPEN,
        deal_count=3,
        duration_s=3 * 3600,
        repeat=Repeat.WEEKLY,
        first_day=today() - DAY - (weeks - 1) * _WEEK,
        local_time=time(12),
        zone="Europe/London",
        best_of=4,
    )
    set_terms(series, {"time_limit_s": LONGEST_GAME.seconds})
    starts = [series.start_on(series.first_day + week * _WEEK) for week in range(weeks + 1)]
    series.made_until = starts[-1]
    series.save()
    for starts_at in starts:
        tournament = _scheduled(Tournament(series=series, **series.terms()), starts_at)
        turnout = table.chance.sample(players, 4 if days < 7 else 7)
        entries = _enter(tournament, turnout)
        if starts_at != series.made_until:
            for player, entry in entries.items():
                _play_in_order(table, player, entry, tournament.deal_count)
            running.advance(tournament)


def _play_in_order(table: Table, player: Player, entry: Entry, deals: int) -> None:
    at = entry.tournament.starts_at + _HOUR * table.chance.random()
    for order in range(1, deals + 1):
        at = _play(table, player, entry, order, at) + _BREAK


def _play_rounds(table: Table, tournament: Tournament, players: Sequence[Player]) -> None:
    entries, at = _enter(tournament, players), tournament.starts_at
    while entries and tournament.round < tournament.deal_count:
        order = tournament.round = tournament.round + 1
        ended_at = max(_play(table, player, entry, order, at) for player, entry in entries.items())
        at = ended_at + _BREAK
        if tournament.knockout:
            last = scoring.places_that_stay(len(entries), tournament.deal_count - order)
            places = scoring.places({entry.pk: entry.results[order] for entry in entries.values()})
            out = [pk for pk, place in places.items() if place > last]
            tournament.entries.filter(pk__in=out).update(out_after=order)
            entries = {player: entry for player, entry in entries.items() if entry.pk not in out}
    tournament.finished_at = ended_at
    running.reveal(tournament, ended_at)
    tournament.save()
    place_everyone(tournament)
    tournament.deals.update(awaits_par=True)


def _play(table: Table, player: Player, entry: Entry, order: int, at: datetime) -> datetime:
    """Returns when the game ended."""
    tournament = entry.tournament
    entry.game = game = table.play(
        player,
        tournament.deals.get(order=order).number,
        at,
        kind=Kind.TOURNAMENT,
        event=tournament.code,
        picked=True,
        secret_deal=True,
        closes_at=at + LONGEST_GAME,
        private_until=tournament.secret_until,
    )
    examine(game)
    entry.note(order, Result.of(game))
    entry.save()
    return game.ended_at or at


def _make(name: str, organiser: Player, starts_at: datetime, **terms: Any) -> Tournament:
    tournament = Tournament(name=f"Demo {name}", organiser=organiser.user)
    set_terms(tournament, {"time_limit_s": LONGEST_GAME.seconds, **terms})
    return _scheduled(tournament, starts_at)


def _scheduled(tournament: Tournament, starts_at: datetime) -> Tournament:
    """Some are real contests, so the deals must not follow from the seed."""
    tournament.created_at = min(timezone.now(), starts_at - DAY)
    schedule(tournament, starts_at, [pick_deal(XP_DEALS) for _ in range(tournament.deal_count)])
    return tournament


def _enter(tournament: Tournament, players: Sequence[Player]) -> dict[Player, Entry]:
    joined_at = tournament.created_at
    return {p: tournament.entries.create(player=p.user, joined_at=joined_at) for p in players}
