from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.locks import lock_players
from accounts.models import User
from accounts.notifications import tell
from accounts.presence import present_at
from common.errors import ConflictError
from common.language import list_text
from games import engine
from games.analysis.help import refuse_if_withheld
from games.analysis.matching import Cards
from games.analysis.models import Difficulty
from games.analysis.picking import pick_winnable_deal, pick_winnable_deals
from games.analysis.turns import Asker
from games.engine import Position
from games.races.models import Entrant, Phase, Race
from games.races.models.entrants import IDLE_AFTER
from games.races.pacers import hold_back, plan_bot_log, recording_of, track_of
from games.races.services.changing import changing, require_host, require_phase
from games.records.models import Game, Kind
from games.records.services import new_game, start_games


def start(*, race: Race, player: User | None = None, without_absent: bool = False) -> None:
    """Fix the one start instant, and deal everyone a game that stays unseen until then.

    A `player` must be the host, and waits for the others to be ready. Code gives none.
    `without_absent` frees the seats of those who are neither ready nor in the room.
    """
    _require_startable(race, player)
    planned_for = _planned_terms(race)
    deal = _pick_deal(race) if race.picked else race.deal
    planned = {(seat.pk, seat.player_id): seat for seat in _plan(race, deal)}

    with transaction.atomic():
        lock_players(*(player_id for _pk, player_id in planned if player_id))
        with changing(race):
            _require_startable(race, player)
            here = {*present_at(race.topic).values_list("user", flat=True), player and player.pk}
            entrants = []
            for seat in race.entrants.select_related("player"):
                is_absent = without_absent and not seat.ready and seat.player_id not in here
                if seat.player and (is_absent or not seat.player.is_active):
                    seat.delete()
                else:
                    entrants.append(seat)
            _require_a_field(entrants, host=player)
            for seat in entrants:
                plan = planned.get((seat.pk, seat.player_id))
                if plan is None or planned_for != _planned_terms(race):
                    raise ConflictError("changed", _("The room changed just now. Start again."))
                seat.bot_log, seat.pace = plan.bot_log, plan.pace

            race.deal, race.rated = deal, race.would_be_rated(entrants)
            race.starts_at = timezone.now() + timedelta(seconds=race.countdown_s)
            race.ends_at = race.due_at = race.starts_at + timedelta(seconds=race.time_limit_s)
            race.wait_ends_at = None
            if race.limits_waiting:
                race.due_at = min(race.starts_at + IDLE_AFTER, race.ends_at)
            _deal(race, entrants)
    for entrant in entrants:
        if entrant.player and entrant.player_id not in here:
            tell(
                entrant.player, gettext_lazy("Your race is starting."), url=race.get_absolute_url()
            )


def _require_startable(race: Race, player: User | None) -> None:
    if player:
        require_host(race, player)
    require_phase(race, Phase.LOBBY)


def _planned_terms(race: Race) -> tuple[object, ...]:
    return (race.picked, race.deal, race.difficulty, race.time_limit_s)


def _pick_deal(race: Race) -> int:
    """With a difficulty it waits for the solver."""
    if not race.difficulty:
        return pick_winnable_deal()
    return pick_winnable_deals(1, Difficulty(race.difficulty), Asker(player_id=race.host_id))[0]


def _plan(race: Race, deal: int | None) -> list[Entrant]:
    """The entrants, with what each pacer will do. It searches and replays, so it holds no lock."""
    entrants = list(race.entrants.all())
    if deal and any(entrant.bot for entrant in entrants):
        for player in User.objects.filter(entries__race=race):
            refuse_if_withheld(Cards(deal), player)
    for entrant in entrants:
        if entrant.bot and deal:
            entrant.bot_log = plan_bot_log(deal, entrant.bot, race.host_id)
        if recording := recording_of(entrant, deal):
            entrant.pace = track_of(recording).home_over_time(race.time_limit_s * 1000)
    return entrants


def _require_a_field(entrants: list[Entrant], host: User | None) -> None:
    if len(entrants) < 2 or not any(entrant.player for entrant in entrants):
        raise ConflictError("too_few_racers", _("A race needs two. Invite someone, or add a bot."))
    # Starting is how the host says ready.
    if host and (waiting := [e.name for e in entrants if not e.ready and e.player != host]):
        detail = _("Not ready yet: %(names)s.") % {"names": list_text(waiting)}
        raise ConflictError("not_ready", detail)


def _deal(race: Race, entrants: list[Entrant]) -> None:
    ghost = next((entrant.ghost for entrant in entrants if entrant.ghost), None)
    layout = Position.decode(ghost.start) if ghost else engine.deal(race.deal or 0)
    games: list[Game] = []
    for entrant in entrants:
        entrant.ready, wait_s = True, entrant.wait_among(entrants)
        if entrant.bot and wait_s:
            hold_back(entrant, wait_s * 1000, until_ms=race.time_limit_s * 1000)
        if entrant.player:
            entrant.rated = race.rated and not entrant.player.is_guest
            entrant.game = new_game(
                player=entrant.player,
                deal=race.deal,
                layout=layout,
                rankable=race.deal is not None,
                picked=race.picked,
                secret_deal=race.picked,
                allow_undo=race.allow_undo,
                kind=Kind.RACE,
                event=race.code,
                started_at=race.starts_at,
                wait_s=wait_s,
                closes_at=race.ends_at,
                private_until=race.ends_at,
            )
            games.append(entrant.game)
    start_games(*games)
    Entrant.objects.save_all(entrants, ["ready", "rated", "game", "bot_log", "pace"])
