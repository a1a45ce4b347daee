from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from accounts.notifications import notify
from accounts.presence import present_at
from common.errors import ConflictError
from games.analysis.picking import pick_winnable_deal
from games.engine import Position
from games.races.bots import plan_logs
from games.races.models import Entrant, Phase, Race
from games.races.services.changing import changing, require_host, require_phase
from games.records.services import new_game, start_game


def start(*, race: Race, player: User, without_absent: bool = False) -> None:
    """Fix the one start instant, and deal everyone a game that stays unseen until then.

    `without_absent` frees the seats of those who are neither ready nor in the room.
    """
    require_host(race, player)
    require_phase(race, Phase.LOBBY)
    # The solver is waited for before the lock is taken.
    deal = pick_winnable_deal() if race.picked else race.deal
    terms_planned_for = (race.picked, race.deal)
    bot_logs = plan_logs(race, deal) if deal else {}
    with changing(race):
        require_host(race, player)
        require_phase(race, Phase.LOBBY)
        race.entrants.filter(player__is_active=False).delete()
        present = set(present_at(race.event).values_list("user", flat=True)) - {None}
        if without_absent:
            race.entrants.filter(ready=False).exclude(player__in={*present, player.pk}).delete()
        entrants = list(race.entrants.select_related("player", "ghost"))
        _require_a_ready_field(race, entrants)
        unplanned = any(entrant.bot and entrant.bot not in bot_logs for entrant in entrants)
        if unplanned or terms_planned_for != (race.picked, race.deal):
            raise ConflictError("changed", "The room changed just now. Start again.")

        race.deal = deal
        race.starts_at = timezone.now() + timedelta(seconds=race.countdown_s)
        race.ends_at = race.starts_at + timedelta(seconds=race.time_limit_s)
        race.rated = would_be_rated(race, entrants)
        ghost = next((entrant.ghost for entrant in entrants if entrant.ghost), None)
        for entrant in entrants:
            entrant.bot_log = bot_logs.get(entrant.bot, "")
            _deal_to(entrant, race, layout=Position.decode(ghost.start) if ghost else None)
            if entrant.player and entrant.player_id not in {*present, player.pk}:
                url = race.get_absolute_url()
                notify(entrant.player, "notice", text="Your race is starting.", url=url)


def would_be_rated(race: Race, entrants: list[Entrant]) -> bool:
    players = [entrant.player for entrant in entrants if entrant.player]
    has_pacer = len(players) < len(entrants)
    return race.picked and not has_pacer and sum(not p.is_guest for p in players) >= 2


def _require_a_ready_field(race: Race, entrants: list[Entrant]) -> None:
    if len(entrants) < 2:
        raise ConflictError("too_few_racers", "A race needs two. Invite someone, or add a bot.")
    # Starting is how the host says ready.
    if waiting := [e.name for e in entrants if not e.ready and e.player_id != race.host_id]:
        raise ConflictError("not_ready", f"Not ready yet: {', '.join(waiting)}.")


def _deal_to(entrant: Entrant, race: Race, layout: Position | None) -> None:
    if entrant.player:
        game = new_game(
            player=entrant.player,
            deal=race.deal,
            layout=layout,
            rankable=race.deal is not None,
            picked=race.picked,
            secret_deal=race.picked,
            allow_undo=race.allow_undo,
            event=race.event,
            started_at=race.starts_at,
            closes_at=race.ends_at,
            private_until=race.ends_at,
        )
        entrant.game = start_game(game=game)
        entrant.rated = race.rated and not entrant.player.is_guest
    entrant.ready = True
    entrant.save()
