"""What a link to each page says of it.

A preview is made from the address alone, as a visitor who holds that address: whoever has the
page open, it shows nothing that is theirs only. It stores nothing and never calls the solver.
Its words are in the language that is active as it is made.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import ResolverMatch, reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import User
from common.errors import RefusedError
from common.language import date_text, moment_text, number_text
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
from games.records.models import Standing, Status
from games.tournaments.lookups import may_open, visible_series
from games.tournaments.models import Phase, Tournament
from games.tournaments.templatetags.tournaments import in_words, summary, timetable
from siteconfig.current import current_site
from siteconfig.models import SignUp

Columns = tuple[tuple[str, ...], ...]

FACE_DOWN: Columns = (("",) * 7,) * 4 + (("",) * 6,) * 4
MAX_DESCRIPTION_LENGTH = 200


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


def site_preview() -> Preview:
    return Preview(
        title=_("Play FreeCell and race your friends"),
        description=_(
            "Play FreeCell, race your friends live on the same numbered deal, and climb "
            "leaderboards you can trust. No adverts."
        ),
        lead=_("Play FreeCell"),
        heading=_("Race your friends, live"),
        facts=(_("Same deal, same start"), _("Free, with no adverts")),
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
    deal = _numbered(race.public_deal) if race.public_deal else _("A secret deal")
    limit = {"duration": in_words(race.time_limit_s)}
    best_of = _("Best of %(count)s") % {"count": race.best_of}
    facts: tuple[str, ...] = (
        deal,
        best_of if race.best_of > 1 else _("Up to %(duration)s") % limit,
    )
    columns = FACE_DOWN
    if race.phase == RacePhase.LOBBY:
        title = _("Join %(name)s’s FreeCell race") if host else _("Join a FreeCell race")
        lead = pgettext("above a name", "Join a race with")
        more = _("The same cards for everyone. The first to get every card home wins.")
        description = _described((deal,), more)
    elif not race.is_over:
        title = _("Watch %(name)s’s FreeCell race") if host else _("Watch a FreeCell race")
        lead = pgettext("above a name", "Watch a race with")
        description = _described((deal,), _("Raced live for up to %(duration)s.") % limit)
    elif race.cancelled_at:
        title = (
            _("Called off: %(name)s’s FreeCell race") if host else _("Called off: a FreeCell race")
        )
        lead, facts = pgettext("above a name", "A race with"), (_("Called off"),)
        description = _("This race was called off. Open a room of your own.")
    else:
        title = (
            _("Results of %(name)s’s FreeCell race") if host else _("Results of a FreeCell race")
        )
        lead = pgettext("above a name", "Results of a race with")
        count = race.entrants.count()
        facts = (deal, ngettext("%(count)s racer", "%(count)s racers", count) % {"count": count})
        description = _described(facts, _("See the places, and replay every game."))
        columns = _dealt(race.public_deal)
    heading = host or pgettext("in a name’s place, under “Join a race with”", "other players")
    stand_in = pgettext("in a name’s place, under “Join a race with”", "a friend")
    return Preview(title % {"name": host}, description, lead, heading, facts, stand_in, columns)


def _replay(game_id: str) -> Preview:
    game = visible_game(game_id, None)
    values = {"name": _name_of(game.player), "deal": game.public_deal}
    is_a_win = game.status == Status.WON and game.standing != Standing.VOIDED
    moves = ngettext("%(count)s move", "%(count)s moves", game.moves)
    if game.status != Status.WON:
        outcome = _("%(count)s of 52 cards home") % {"count": game.home}
    elif not is_a_win:
        outcome = _("The result was voided")
    elif game.time_ms:
        # Translators: how long a win took, as 1:30.0.
        outcome = _("In %(time)s") % {"time": clock(game.time_ms)}
    else:
        outcome = _("An imported solution")
    if is_a_win and game.assisted:
        moves = ngettext("%(count)s move, with help", "%(count)s moves, with help", game.moves)
    facts = (outcome, moves % {"count": number_text(game.moves)})
    title, lead = _replay_words(is_a_win=is_a_win, is_numbered=bool(game.public_deal))
    return Preview(
        title=title % values,
        description=_described(facts, _("Watch the replay, then try the same cards.")),
        lead=lead % values,
        heading=_name_of(game.player),
        facts=facts,
        stand_in=_("A player"),
        columns=_columns(engine.Position.decode(game.start)),
    )


def _replay_words(*, is_a_win: bool, is_numbered: bool) -> tuple[str, str]:
    """Its title and its lead."""
    return {
        (True, True): (
            _("%(name)s won FreeCell deal %(deal)s"),
            pgettext("above a name", "Deal %(deal)s, won by"),
        ),
        (True, False): (
            _("%(name)s won a custom layout"),
            pgettext("above a name", "A custom layout, won by"),
        ),
        (False, True): (
            _("%(name)s played FreeCell deal %(deal)s"),
            pgettext("above a name", "Deal %(deal)s, played by"),
        ),
        (False, False): (
            _("%(name)s played a custom layout"),
            pgettext("above a name", "A custom layout, played by"),
        ),
    }[is_a_win, is_numbered]


def _ghost(game_id: str) -> Preview:
    require_raceable(game := visible_game(game_id, None))
    player, deal = game.player, game.public_deal
    values = {"name": player.name, "deal": deal, "time": clock(game.time_ms)}
    if player.is_guest:
        title = _("Beat a guest’s %(time)s at FreeCell")
    elif player.is_active:
        title = _("Beat %(name)s’s %(time)s at FreeCell")
    else:
        title = _("Beat a player’s %(time)s at FreeCell")
    return Preview(
        title=title % values,
        description=_("Race the recording of their win on deal %(deal)s, move for move.") % values
        if deal
        else _("Race the recording of their win on a custom layout, move for move."),
        lead=pgettext("above a name", "Race the ghost of"),
        heading=_name_of(player),
        facts=(
            _("The time to beat is %(time)s") % values,
            _numbered(deal) if deal else _("A custom layout"),
        ),
        stand_in=_("A player"),
        columns=FACE_DOWN,
    )


def _deal(number: int) -> Preview:
    """The same for a deal that is in play somewhere as for any other, so it gives none away."""
    if checked_deal(number) in engine.IMPOSSIBLE_XP_DEALS:
        challenge = _("It cannot be won. How far can you get?")
        facts: tuple[str, ...] = (_("It cannot be won"), _("How far can you get?"))
    else:
        challenge = _("Can you win it?")
        facts = (challenge,)
    invitation = _("Play it in your browser, and compare your time and moves.")
    return Preview(
        title=_("FreeCell deal %(deal)s") % {"deal": number},
        description=f"{challenge} {invitation}",
        lead=pgettext("above its number", "FreeCell deal"),
        heading=str(number),
        facts=facts,
        columns=_dealt(number),
    )


def _table(deal: int | None = None) -> Preview | None:
    return None if deal is None else _deal(deal)


def _daily(day: date | None = None) -> Preview:
    drawn = daily_on(day) if day else None
    deal = drawn.public_deal if drawn else None
    # Chat programs keep a preview for days, so that of "today" names no date.
    heading = date_text(day, "yMMMMd") if day else _("Today’s deal")
    facts = (
        (_numbered(deal), _("See who won it"))
        if deal
        else (_("One deal for all"), _("One attempt each"))
    )
    return Preview(
        title=_("The daily FreeCell deal of %(day)s") % {"day": heading}
        if day
        else _("The daily FreeCell deal"),
        description=_("It was deal %(deal)s. See who won it fastest, and try it yourself.")
        % {"deal": deal}
        if deal
        else _("One deal for everyone, one attempt each, and a new one every day."),
        lead=_("The daily deal"),
        heading=heading,
        facts=facts,
        columns=_dealt(deal),
    )


def _tournament(code: str) -> Preview | None:
    found = get_object_or_404(Tournament.objects.select_related("club"), code=code)
    if not may_open(found, None):
        return None
    when = {
        Phase.SCHEDULED: _("Starts %(when)s") % {"when": moment_text(found.starts_at)},
        Phase.RUNNING: _("Being played now"),
        Phase.FINISHED: _("Played on %(day)s") % {"day": date_text(found.starts_at, "yMMMMd")},
        Phase.CANCELLED: _("Called off"),
    }[found.phase]
    facts = (when, summary(found))
    return Preview(
        title=_("%(name)s, a FreeCell tournament") % {"name": found.shown_name},
        description=_described(facts, found.shown_description),
        lead=_("Tournament results") if found.finished_at else _("Tournament"),
        heading=found.shown_name,
        facts=facts,
        stand_in=_("A FreeCell tournament"),
        fan="TS JS QS KS AS",
    )


def _series(code: str) -> Preview:
    found = visible_series(code, None)
    facts = (_("It has ended") if found.stopped_at else timetable(found), summary(found))
    return Preview(
        title=_("%(name)s, a series of FreeCell tournaments") % {"name": found.shown_name},
        description=_described(facts, found.shown_description),
        lead=_("A series of tournaments"),
        heading=found.shown_name,
        facts=facts,
        stand_in=_("A FreeCell series"),
        fan="AD 2D 3D 4D 5D",
    )


def _club(slug: str) -> Preview:
    club = visible_club(slug, None)
    return _of_club(
        club,
        _("%(club)s, a FreeCell club") % {"club": club.name},
        pgettext("above a name", "Club"),
        club.get_absolute_url(),
    )


def _invitation(slug: str, invitation: str) -> Preview:
    """The chat's own servers fetch it, and they are not invited."""
    club = visible_club(slug, None, invitation)
    if not club.is_private:
        return _of_club(
            club,
            _("Join %(club)s, a FreeCell club") % {"club": club.name},
            pgettext("above a name", "You are invited to"),
        )
    return Preview(
        title=_("You are invited to a FreeCell club"),
        description=_("Open the link to see the club and join it."),
        lead=pgettext("above a name", "You are invited to"),
        heading=pgettext("under “You are invited to”", "a private club"),
        facts=(_("Open the link to see it"),),
        fan="JC QC KC AC",
    )


def _of_club(club: Club, title: str, lead: str, address: str = "") -> Preview:
    members = ngettext("%(count)s member", "%(count)s members", club.size)
    facts = (members % {"count": number_text(club.size)}, str(club.get_joining_display()))
    description = _described(facts, club.description)
    fan = "JC QC KC AC"
    return Preview(
        title, description, lead, club.name, facts, _("A club"), fan=fan, address=address
    )


def _profile(name: str) -> Preview:
    stats = Statistics(player := player_named(name))
    won = ngettext("%(won)s of %(count)s game won", "%(won)s of %(count)s games won", stats.played)
    facts = [won % {"won": number_text(stats.won), "count": number_text(stats.played)}]
    if not stats.played:
        facts = [_("New at the table")]
    if stats.rating:
        facts.append(_("Race rating %(rating)s") % {"rating": stats.rating.shown})
    return Preview(
        title=_("%(name)s at FreeCell") % {"name": player.name},
        description=_described(tuple(facts), _("See their streaks, best times and replays.")),
        lead=_("Player"),
        heading=player.name,
        facts=tuple(facts),
        stand_in=_("A FreeCell player"),
        fan="KS QH JC TD",
        address=reverse("profile", args=[player.username]),
    )


def _sign_up() -> Preview | None:
    site = current_site()
    if site.signup_in_force == SignUp.CLOSED:
        return None
    return Preview(
        title=_("Join %(site)s") % {"site": site.name},
        description=_(
            "Make an account, play FreeCell and race your friends live on the same deal."
        ),
        lead=pgettext("above a name", "You are invited to"),
        heading=site.name,
        facts=(_("Make an account"), _("Race your friends, live")),
        stand_in=pgettext("under “You are invited to”", "play FreeCell"),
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


def _name_of(player: User) -> str:
    if player.is_guest:
        return _("A guest")
    return player.name if player.is_active else _("A player")


def _numbered(deal: int) -> str:
    return _("Deal %(deal)s") % {"deal": deal}


def _described(facts: tuple[str, ...], more: str) -> str:
    text = " · ".join(filter(None, (*facts, plain_line(more))))
    return Truncator(text).chars(MAX_DESCRIPTION_LENGTH)


def _dealt(number: int | None) -> Columns:
    return _columns(engine.deal(number)) if number else FACE_DOWN


def _columns(position: engine.Position) -> Columns:
    return tuple(tuple(map(str, column)) for column in position.columns)
