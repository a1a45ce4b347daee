"""Who may take which action: a moderator in good standing, who gains nothing by it."""

from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from games.moderation.models import Action
from games.moderation.targets import Target
from games.races.models import Entrant, Race
from games.records.models import Kind, Standing
from games.tournaments.models import Format, Tournament

AFTER_A_DEFEAT = timedelta(days=1)
"""For this long a moderator cannot win a rating back by banning or barring whoever took it."""

_ON_A_RESULT = (Action.CLEAR, Action.VOID, Action.RESTORE, Action.DISMISS)
_ON_THE_NAMED = (
    Action.RESET_WORDS,
    Action.CLOSE_CLUB,
    Action.CANCEL_TOURNAMENT,
    Action.STOP_SERIES,
    Action.DISMISS,
)
_UNRANKING = (Action.BAN, Action.BAR)
_CHANGING_A_RACE = (*_UNRANKING, Action.SUSPEND, Action.REINSTATE, Action.UNBAR)


def why_not(moderator: User, player: User) -> str:
    """Why this moderator may not act on this player, or "" if they may."""
    if not moderator.has_perm("moderation.decide") or moderator.is_suspended:
        return "Only a moderator in good standing can decide."
    if (player.is_staff or player.is_superuser) and not moderator.is_superuser:
        return "Only an administrator can act on a member of staff."
    return ""


def conflicts_of_interest(moderator: User, target: Target) -> dict[Action, str]:
    """The actions that this moderator must leave to another, each with the reason."""
    if moderator == target.player:
        return dict.fromkeys(Action, "This concerns you, so another administrator must decide it.")
    return _in_tournaments(moderator, target) | _in_races(moderator, target)


def _in_tournaments(moderator: User, target: Target) -> dict[Action, str]:
    conflicts = {}
    if isinstance(target.named, Tournament) and target.named.entries.filter(player=moderator):
        conflicts[Action.CANCEL_TOURNAMENT] = "You are in this tournament, so you cannot cancel it."
    if target.named and target.named.is_run_by(moderator):
        reason = "You help to run this, so another moderator must decide about it."
        conflicts |= dict.fromkeys(_ON_THE_NAMED, reason)

    played = moderator.tournament_entries.filter(played__gt=0).values("tournament")
    shared = Tournament.objects.filter(pk__in=played, entries__player=target.player)
    if not shared.exists():
        return conflicts
    rivals_games = target.player.games.filter(kind=Kind.TOURNAMENT, event__in=shared.values("code"))
    if rivals_games.filter(standing=Standing.HELD).exists():
        reason = "A held result is from a tournament that you played in, so another must judge it."
        conflicts[Action.VOID_HELD] = reason
    if target.game and rivals_games.contains(target.game):
        reason = "You played in this tournament, so another moderator must judge its results."
        conflicts |= dict.fromkeys(_ON_A_RESULT, reason)
    # Not an open one, which can last a month and take in the whole site.
    if shared.running().filter(format=Format.ROUNDS).exists():
        reason = f"You are playing {target.player.name} in a tournament. Wait until it ends."
        conflicts |= dict.fromkeys(_CHANGING_A_RACE, reason)
    return conflicts


def _in_races(moderator: User, target: Target) -> dict[Action, str]:
    name, conflicts = target.player.name, {}
    own_seats = Entrant.objects.filter(player=moderator)
    if target.race and own_seats.filter(race__match=target.race.match).exists():
        conflicts[Action.CANCEL_RACE] = "You are in this race, so you cannot cancel it."

    rivals_seats = Entrant.objects.filter(player=target.player, race__entrants__player=moderator)
    if not rivals_seats.exists():
        return conflicts
    if rivals_seats.filter(game__standing=Standing.HELD).exists():
        reason = "A held result is from a race that you ran in, so another moderator must judge it."
        conflicts[Action.VOID_HELD] = reason
    if target.game and rivals_seats.filter(game=target.game).exists():
        reason = "You ran in this race, so another moderator must judge its results."
        conflicts |= dict.fromkeys(_ON_A_RESULT, reason)

    racing = Race.objects.unsettled().filter(Q(starts_at__isnull=False) | Q(round__gt=1))
    defeats = own_seats.filter(
        race__rated_at__gt=timezone.now() - AFTER_A_DEFEAT,
        race__entrants__player=target.player,
        race__entrants__place__lt=F("place"),
    )
    if rivals_seats.filter(race__in=racing).exists():
        reason = f"You are racing {name}, so you cannot ban, bar or suspend them, or undo that."
        conflicts |= dict.fromkeys(_CHANGING_A_RACE, reason)
    elif defeats.exists():
        reason = f"{name} beat you in a rated race in the last day, so you cannot ban or bar them."
        conflicts |= dict.fromkeys(_UNRANKING, reason)
    return conflicts
