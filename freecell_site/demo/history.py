"""Some months of solo games, daily deals and races."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta

from django.utils import timezone

from common.days import midnight
from freecell_site.demo.players import LONGEST_GAME, Player, Table
from games.engine import CLASSIC_DEALS, XP_DEALS
from games.races.models import ChatMessage, Entrant, Race, Visibility
from games.races.places import final_places
from games.races.services.lobby import create_race
from games.records.models import Game, Kind, Status
from games.records.services.dealing import pick_deal
from games.tournaments.models import Daily

FAVOURITE_DEALS = (1, 1, 1, 2, 3, 5, 617, 617)
DAYS_OF_DAILIES = 14
DAYS_OF_RACES = 20
RACES_A_DAY = 2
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
            table.play(player, table.winnable(CLASSIC_DEALS), _moment(table, day), picked=True)

    if days_ago < DAYS_OF_DAILIES:
        # Today's is a real contest, so it must not follow from the seed.
        deal = table.winnable(XP_DEALS) if days_ago else pick_deal(XP_DEALS)
        daily = Daily.objects.get_or_create(day=day, defaults={"deal": deal})[0]
        entrants = chance.sample(others, len(others) * 2 // (3 if days_ago < 2 else 6))
        for player in [*entrants, keenest] if days_ago else entrants:
            table.play(player, at=_moment(table, day), **daily.game_terms())

    if days_ago < DAYS_OF_RACES:
        for starts_at in sorted(_moment(table, day) for _ in range(RACES_A_DAY)):
            field = chance.sample(players[:10], chance.randint(3, min(5, len(players))))
            run_a_race(table, field, starts_at)


def run_a_race(table: Table, field: Sequence[Player], starts_at: datetime) -> Race:
    race, entrants = _race(table.play, field, table.winnable(XP_DEALS), starts_at)
    games = [entrant.game for entrant in entrants if entrant.game]
    race.finished_at = race.rated_at = race.active_at = max(g.ended_at or starts_at for g in games)
    race.due_at = None
    race.save()
    race.games.update(private_until=race.finished_at)
    for pk, place in final_places(entrants).items():
        race.entrants.filter(pk=pk).update(place=place)
    for player, text in zip(field, table.chance.sample(_GREETINGS, 2), strict=False):
        said(race, player, text)
    return race


def leave_games_running(table: Table, players: Sequence[Player]) -> None:
    """A race, whose racers stand still without `demo --live`, and the first player's own game."""
    now = timezone.now()
    _race(table.begin, players[1:5], pick_deal(XP_DEALS), now - timedelta(minutes=2))
    table.begin(players[0], table.winnable(CLASSIC_DEALS), now - LONGEST_GAME / 3, picked=True)


def said(race: Race, player: Player, text: str) -> ChatMessage:
    message = race.messages.create(room=race.room, author=player.user, text=text)
    race.messages.filter(pk=message.pk).update(created_at=race.created_at)
    return message


def _race(
    play: Callable[..., Game], field: Sequence[Player], deal: int, starts_at: datetime
) -> tuple[Race, list[Entrant]]:
    ends_at = starts_at + LONGEST_GAME
    race = create_race(
        entrants=[],
        host=field[0].user,
        deal=deal,
        picked=True,
        rated=True,
        visibility=Visibility.PUBLIC,
        created_at=starts_at - timedelta(minutes=1),
        starts_at=starts_at,
        ends_at=ends_at,
        time_limit_s=LONGEST_GAME.seconds,
    )
    terms = {"kind": Kind.RACE, "event": race.code, "picked": True, "secret_deal": True}
    games = [
        play(player, deal, starts_at, closes_at=ends_at, private_until=ends_at, **terms)
        for player in field
    ]
    return race, [
        race.entrants.create(
            player=game.player,
            game=game,
            ready=True,
            rated=True,
            forfeited=game.status == Status.ABANDONED,
        )
        for game in games
    ]


def _last_start(day: date) -> datetime:
    """So that no game ends in the future, or on the next day."""
    return min(timezone.now(), midnight(day + timedelta(days=1))) - LONGEST_GAME


def _has_room(day: date) -> bool:
    return _last_start(day) > midnight(day)


def _moment(table: Table, day: date) -> datetime:
    return midnight(day) + (_last_start(day) - midnight(day)) * table.chance.random()
