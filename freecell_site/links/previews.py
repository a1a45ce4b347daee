"""What a link to each page says of it.

A preview is made from the address alone, as a visitor who holds that address: whoever has the
page open, it shows nothing that is theirs only. It stores nothing and never calls the solver.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.defaultfilters import pluralize
from django.urls import ResolverMatch, reverse
from django.utils.dateformat import format as format_date
from django.utils.text import Truncator

from accounts.models import User
from common.errors import RefusedError
from common.text import plain_line
from frontend.templatetags.formats import clock
from games import engine
from games.clubs.lookups import visible_club
from games.clubs.models import Club
from games.leaderboards.lookups import checked_deal, daily_on, player_named
from games.leaderboards.statistics import Statistics
from games.races.lookups import require_welcome
from games.races.models import Phase as RacePhase
from games.races.models import Race
from games.races.services.ghosts import require_raceable
from games.records.lookups import visible_game
from games.records.models import Game, Standing, Status
from games.tournaments.lookups import may_open, visible_series
from games.tournaments.models import Phase, Tournament
from games.tournaments.templatetags.tournaments import in_words, summary, timetable
from siteconfig.current import current_site
from siteconfig.models import SignUp

Columns = tuple[tuple[str, ...], ...]

FACE_DOWN: Columns = (("",) * 7,) * 4 + (("",) * 6,) * 4
MAX_DESCRIPTION_LENGTH = 200
_LINE_LENGTH = 32


@dataclass(frozen=True)
class Preview:
    title: str
    description: str

    # The rest is for the picture.
    lead: str
    heading: str
    facts: tuple[str, ...]
    stand_in: str = ""
    """For a heading in a script that no font here can draw."""
    columns: Columns = ()
    """A deal. Without one, the picture has a fan of these cards:"""
    fan: str = "AC AD AH AS"

    address: str = ""
    """Where several addresses show one page, its own."""


SITE = Preview(
    title="Play FreeCell and race your friends",
    description="Play FreeCell, race your friends live on the same numbered deal, and climb "
    "leaderboards you can trust. No adverts.",
    lead="Play FreeCell",
    heading="Race your friends, live",
    facts=("Same deal, same start", "Free, with no adverts"),
)


def preview_of(page: ResolverMatch | None) -> Preview | None:
    """None for a page that has none of its own, or that a visitor may not see."""
    describe = _BY_PAGE.get(page.view_name) if page else None
    try:
        return describe(**page.kwargs) if page and describe else None
    except (RefusedError, Http404):
        return None


def _room(code: str) -> Preview:
    race = get_object_or_404(Race.objects.select_related("host"), code=code)
    require_welcome(race, None)
    host = race.host.name if race.host and race.host.is_active else ""
    whose = f"{host}’s FreeCell race" if host else "a FreeCell race"
    deal = f"Deal {race.public_deal}" if race.public_deal else "A secret deal"
    limit = in_words(race.time_limit_s)
    facts: tuple[str, ...] = (
        deal,
        f"Best of {race.best_of}" if race.best_of > 1 else f"Up to {limit}",
    )
    heading, columns = host or "other players", FACE_DOWN
    if race.phase == RacePhase.LOBBY:
        title, lead = f"Join {whose}", "Join a race with"
        description = f"{deal}, the same for everyone. The first to get every card home wins."
    elif not race.is_over:
        title, lead = f"Watch {whose}", "Watch a race with"
        description = f"{deal}, raced live for up to {limit}."
    elif race.cancelled_at:
        title, lead = f"Called off: {whose}", "A race with"
        description, facts = "This race was called off. Open a room of your own.", ("Called off",)
    else:
        title, lead = f"Results of {whose}", "Results of a race with"
        racers = race.entrants.count()
        facts = (deal, f"{racers} racer{pluralize(racers)}")
        description = f"{', '.join(facts)}. See the places, and replay every game."
        columns = _dealt(race.public_deal)
    return Preview(title, description, lead, heading, facts, "a friend", columns)


def _replay(game_id: str) -> Preview:
    game = visible_game(game_id, None)
    name, deal = _name_of(game.player), _deal_of(game)
    if game.status != Status.WON:
        verb, facts = "played", (f"{game.home} of 52 cards home", _moves(game))
    elif game.standing == Standing.VOIDED:
        verb, facts = "played", ("The result was voided", _moves(game))
    else:
        timed = f"In {clock(game.time_ms)}" if game.time_ms else "An imported solution"
        verb, facts = "won", (timed, _moves(game) + ", with help" * game.assisted)
    return Preview(
        title=f"{name} {verb} FreeCell {deal}" if game.deal else f"{name} {verb} {deal}",
        description=f"{', '.join(facts)}. Watch the replay, then try the same cards.",
        lead=f"{deal.capitalize()}, {verb} by",
        heading=name,
        facts=facts,
        stand_in="A player",
        columns=_columns(engine.Position.decode(game.start)),
    )


def _ghost(game_id: str) -> Preview:
    require_raceable(game := visible_game(game_id, None))
    name, deal, time = _name_of(game.player, "a"), _deal_of(game), clock(game.time_ms)
    return Preview(
        title=f"Beat {name}’s {time} at FreeCell",
        description=f"Race the recording of their win on {deal}, move for move.",
        lead="Race the ghost of",
        heading=name,
        facts=(f"The time to beat is {time}", deal.capitalize()),
        stand_in="A player",
        columns=FACE_DOWN,
    )


def _deal(number: int) -> Preview:
    """The same for a deal that is in play somewhere as for any other, so it gives none away."""
    impossible = checked_deal(number) in engine.IMPOSSIBLE_XP_DEALS
    challenge = "It cannot be won. How far can you get?" if impossible else "Can you win it?"
    return Preview(
        title=f"FreeCell deal {number}",
        description=f"{challenge} Play it in your browser, and compare your time and moves.",
        lead="FreeCell deal",
        heading=str(number),
        facts=("It cannot be won", "How far can you get?") if impossible else (challenge,),
        columns=_dealt(number),
    )


def _table(deal: int | None = None) -> Preview | None:
    return None if deal is None else _deal(deal)


def _daily(day: date | None = None) -> Preview:
    drawn = daily_on(day) if day else None
    deal = drawn.public_deal if drawn else None
    # Chat programs keep a preview for days, so that of "today" names no date.
    heading = format_date(day, "j F Y") if day else "Today’s deal"
    facts = (f"Deal {deal}", "See who won it") if deal else ("One deal for all", "One attempt each")
    return Preview(
        title=f"The daily FreeCell deal of {heading}" if day else "The daily FreeCell deal",
        description=f"It was deal {deal}. See who won it fastest, and try it yourself."
        if deal
        else "One deal for everyone, one attempt each, and a new one every day.",
        lead="The daily deal",
        heading=heading,
        facts=facts,
        columns=_dealt(deal),
    )


def _tournament(code: str) -> Preview | None:
    found = get_object_or_404(Tournament.objects.select_related("club"), code=code)
    if not may_open(found, None):
        return None
    when = {
        Phase.SCHEDULED: "Starts " + format_date(found.starts_at, "j M Y, H:i") + " UTC",
        Phase.RUNNING: "Being played now",
        Phase.FINISHED: "Played on " + format_date(found.starts_at, "j F Y"),
        Phase.CANCELLED: "Called off",
    }[found.phase]
    facts = (when, summary(found))
    return Preview(
        title=f"{found.name}, a FreeCell tournament",
        description=_sentences(facts, found.description),
        lead="Tournament results" if found.finished_at else "Tournament",
        heading=found.name,
        facts=facts,
        stand_in="A FreeCell tournament",
        fan="TS JS QS KS AS",
    )


def _series(code: str) -> Preview:
    found = visible_series(code, None)
    text = "It has ended" if found.stopped_at else timetable(found)
    when = (text,) if len(text) <= _LINE_LENGTH else text.split(", ")
    return Preview(
        title=f"{found.name}, a series of FreeCell tournaments",
        description=_sentences((text, summary(found)), found.description),
        lead="A series of tournaments",
        heading=found.name,
        facts=(*when, summary(found)),
        stand_in="A FreeCell series",
        fan="AD 2D 3D 4D 5D",
    )


def _club(slug: str) -> Preview:
    club = visible_club(slug, None)
    return _of_club(club, f"{club.name}, a FreeCell club", "Club", club.get_absolute_url())


def _invitation(slug: str, invitation: str) -> Preview:
    """The chat's own servers fetch it, and they are not invited."""
    club = visible_club(slug, None, invitation)
    if not club.is_private:
        return _of_club(club, f"Join {club.name}, a FreeCell club", "You are invited to")
    return Preview(
        title="You are invited to a FreeCell club",
        description="Open the link to see the club and join it.",
        lead="You are invited to",
        heading="a private club",
        facts=("Open the link to see it",),
        fan="JC QC KC AC",
    )


def _of_club(club: Club, title: str, lead: str, address: str = "") -> Preview:
    facts = (f"{club.size:,} member{pluralize(club.size)}", club.get_joining_display())
    description = _sentences(facts, club.description)
    fan = "JC QC KC AC"
    return Preview(title, description, lead, club.name, facts, "A club", fan=fan, address=address)


def _profile(name: str) -> Preview:
    stats = Statistics(player := player_named(name))
    facts = [f"{stats.won:,} of {stats.played:,} game{pluralize(stats.played)} won"]
    if not stats.played:
        facts = ["New at the table"]
    if stats.rating:
        facts.append(f"Race rating {stats.rating.shown}")
    return Preview(
        title=f"{player.name} at FreeCell",
        description=_sentences(tuple(facts), "See their streaks, best times and replays."),
        lead="Player",
        heading=player.name,
        facts=tuple(facts),
        stand_in="A FreeCell player",
        fan="KS QH JC TD",
        address=reverse("profile", args=[player.username]),
    )


def _sign_up() -> Preview | None:
    site = current_site()
    if site.signup_in_force == SignUp.CLOSED:
        return None
    return Preview(
        title=f"Join {site.name}",
        description="Make an account, play FreeCell and race your friends live on the same deal.",
        lead="You are invited to",
        heading=site.name,
        facts=("Make an account", "Race your friends, live"),
        stand_in="play FreeCell",
        fan="TH JH QH KH AH",
    )


_BY_PAGE: dict[str, Callable[..., Preview | None]] = {
    "race": _room,
    "game": _replay,
    "review": _replay,
    "ghost": _ghost,
    "deal": _deal,
    "play": _table,
    "daily": _daily,
    "tournament": _tournament,
    "series": _series,
    "club": _club,
    "club-join": _invitation,
    "profile": _profile,
    "account_signup": _sign_up,
}
"""By the route's name. Each takes the route's parameters."""


def _name_of(player: User, article: str = "A") -> str:
    if player.is_guest:
        return f"{article} guest"
    return player.name if player.is_active else f"{article} player"


def _deal_of(game: Game) -> str:
    return f"deal {game.public_deal}" if game.public_deal else "a custom layout"


def _moves(game: Game) -> str:
    return f"{game.moves:,} move{pluralize(game.moves)}"


def _sentences(facts: tuple[str, ...], more: str) -> str:
    return Truncator(plain_line(". ".join((*facts, more)))).chars(MAX_DESCRIPTION_LENGTH)


def _dealt(number: int | None) -> Columns:
    return _columns(engine.deal(number)) if number else FACE_DOWN


def _columns(position: engine.Position) -> Columns:
    return tuple(tuple(map(str, column)) for column in position.columns)
