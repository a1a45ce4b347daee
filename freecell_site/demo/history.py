"""Some months of solo games, daily deals and races."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.utils import timezone

from common.days import midnight
from freecell_site.demo.players import Player, Table
from games.engine import CLASSIC_DEALS, IMPOSSIBLE_XP_DEALS, XP_DEALS
from games.races.models import ChatMessage, Race, Visibility
from games.races.places import final_places
from games.records.models import Kind
from games.records.services.dealing import pick_deal
from games.tournaments.models import Daily

FAVOURITE_DEALS = (1, 1, 1, 2, 3, 5, 617, 617)
DAYS_OF_DAILIES = 14
DAYS_OF_RACES = 20
RACES_A_DAY = 2
_LONGEST_GAME = timedelta(minutes=30)
_GREETINGS = ("Good luck!", "Have fun", "Ready when you are", "One more?", "Hello all")


def play_a_day(table: Table, players: Sequence[Player], day: date, *, days_ago: int) -> None:
    """The first player is the one to sign in as: the keenest, with today's daily still to play."""
    chance, (keenest, *others) = table.chance, players
    if not _has_room(day):
        return
    turnout = 5 if days_ago < 7 else 1
    keen_games = chance.choice([0, 0, 1, 1, 3])
    for player in [keenest] * keen_games + chance.sample(others, min(turnout, len(others))):
        if chance.random() < 0.45:
            table.play(player, chance.choice(FAVOURITE_DEALS), _moment(table, day))
        else:
            table.play(player, _winnable(table, CLASSIC_DEALS), _moment(table, day), picked=True)

    if days_ago < DAYS_OF_DAILIES:
        # Today's is a real contest, so it must not follow from the seed.
        deal = _winnable(table, XP_DEALS) if days_ago else pick_deal(XP_DEALS)
        daily = Daily.objects.get_or_create(day=day, defaults={"deal": deal})[0]
        entrants = chance.sample(others, len(others) * 2 // (3 if days_ago < 2 else 6))
        for player in [*entrants, keenest] if days_ago else entrants:
            table.play(player, at=_moment(table, day), **daily.game_terms())

    if days_ago < DAYS_OF_RACES:
        for starts_at in sorted(_moment(table, day) for _ in range(RACES_A_DAY)):
            field = chance.sample(players[:10], chance.randint(3, min(5, len(players))))
            run_a_race(table, field, starts_at)


def run_a_race(table: Table, field: Sequence[Player], starts_at: datetime) -> Race:
    race = Race(
        host=field[0].user,
        deal=_winnable(table, XP_DEALS),
        picked=True,
        rated=True,
        visibility=Visibility.PUBLIC,
        created_at=starts_at - timedelta(minutes=1),
        starts_at=starts_at,
        ends_at=starts_at + _LONGEST_GAME,
        time_limit_s=_LONGEST_GAME.seconds,
    )
    race.room = race.match = race.code
    race.save()
    terms = {"kind": Kind.RACE, "event": race.code, "closes_at": race.ends_at, "secret_deal": True}
    games = [
        table.play(player, race.deal or 0, starts_at, picked=True, **terms) for player in field
    ]
    entrants = [
        race.entrants.create(
            player=game.player, game=game, ready=True, rated=True, forfeited=not game.time_ms
        )
        for game in games
    ]
    race.finished_at = race.rated_at = race.active_at = max(g.ended_at or starts_at for g in games)
    race.save()
    race.games.update(private_until=race.finished_at)
    for pk, place in final_places(entrants).items():
        race.entrants.filter(pk=pk).update(place=place)
    for player, text in zip(field, table.chance.sample(_GREETINGS, 2), strict=False):
        said(race, player, text)
    return race


def said(race: Race, player: Player, text: str) -> ChatMessage:
    message = race.messages.create(room=race.room, author=player.user, text=text)
    race.messages.filter(pk=message.pk).update(created_at=race.created_at)
    return message


def _winnable(table: Table, deals: range) -> int:
    while (deal := table.chance.choice(deals)) in IMPOSSIBLE_XP_DEALS:
        pass
    return deal


def _last_start(day: date) -> datetime:
    """So that no game ends in the future, or on the next day."""
    return min(timezone.now(), midnight(day + timedelta(days=1))) - _LONGEST_GAME


def _has_room(day: date) -> bool:
    return _last_start(day) > midnight(day)


def _moment(table: Table, day: date) -> datetime:
    return midnight(day) + (_last_start(day) - midnight(day)) * table.chance.random()
