"""Holding doubtful wins for a moderator. That is all that a rule can do."""

from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation

from accounts.locks import lock_players
from games.engine import MAX_CELLS
from games.moderation import rules
from games.moderation.models import Action, Flag, Notice, Rule
from games.moderation.sentences import evidence_text
from games.moderation.services.log import log
from games.moderation.services.reporting import open_case
from games.moderation.targets import Target
from games.records.models import Game, Standing, Status


class Doubt(NamedTuple):
    flag: Flag
    figures: dict[str, float]
    """For its rule's sentence."""


def examine(game: Game, *, even_if_off: bool = False) -> None:
    """Count or hold a new win. After that only people change its standing."""
    if game.standing != Standing.PENDING:
        return
    doubts: list[Doubt] = []
    game.line_digest = rules.line_digest(game.as_play())
    would_rank = game.rankable and not game.assisted and game.free_cells == MAX_CELLS
    if (settings.FREECELL_FAIR_PLAY or even_if_off) and would_rank:
        doubts = [doubt for doubt in (_pace(game), _rhythm(game), _copy(game)) if doubt]
    game.standing = Standing.HELD if doubts else Standing.COUNTED
    pending = Game.objects.filter(pk=game.pk, player=game.player_id, standing=Standing.PENDING)
    with transaction.atomic():
        if doubts:
            lock_players(game.player_id)
        if not pending.update(standing=game.standing, line_digest=game.line_digest):
            game.refresh_from_db()
        elif doubts:
            _hold(game, doubts)


def _pace(game: Game) -> Doubt | None:
    time_ms = game.time_ms or 0
    pace = rules.ms_a_move(time_ms=time_ms, moves=game.moves)
    if pace >= rules.FASTEST_MS_A_MOVE:
        return None
    slowest_that_excuses = pace * 100 // (100 - rules.CLEARED_MARGIN_PERCENT)
    excuses = _cleared(game, Rule.PACE).filter(ms_a_move__lte=slowest_that_excuses)
    # Speed on a deal that was learnt by heart says nothing of speed on one never seen.
    if (excuses.filter(case__game__picked=True) if game.picked else excuses).exists():
        return None
    return Doubt(
        Flag(rule=Rule.PACE, ms_a_move=pace),
        {
            "moves": game.moves,
            "seconds": time_ms / 1000,
            "pace": pace,
            "limit": rules.FASTEST_MS_A_MOVE,
        },
    )


def _rhythm(game: Game) -> Doubt | None:
    beat = rules.beat_of(game.entries())
    if beat is None or not beat.is_mechanical:
        return None
    same_beat = (beat.ms - beat.tolerance_ms, beat.ms + beat.tolerance_ms)
    if _cleared(game, Rule.RHYTHM).filter(ms_a_move__range=same_beat).exists():
        return None
    return Doubt(
        Flag(rule=Rule.RHYTHM, ms_a_move=beat.ms),
        {
            "on_beat": beat.on_beat,
            "gaps": beat.gaps,
            "tolerance": beat.tolerance_ms,
            "beat": beat.ms,
        },
    )


def _copy(game: Game) -> Doubt | None:
    if game.moves < rules.MIN_COPIED_MOVES:
        return None
    same = Game.objects.filter(status=Status.WON, line_digest=game.line_digest)
    # An offline game's date is only its player's word.
    earlier = same.filter(ended_at__lte=game.ended_at).only("player")
    first = earlier.order_by("offline", "ended_at").first()
    if first is None or first.player_id == game.player_id:
        return None
    if _cleared(game, Rule.COPY).filter(case__game__in=same).exists():
        return None
    return Doubt(Flag(rule=Rule.COPY, original=first), {"moves": game.moves})


def _cleared(game: Game, rule: Rule) -> QuerySet[Flag]:
    """This player's flags that a moderator overruled. Voiding such a game withdraws its excuse."""
    return Flag.objects.filter(
        rule=rule, case__player=game.player_id, case__game__standing=Standing.COUNTED
    )


def _hold(game: Game, doubts: list[Doubt]) -> None:
    target = Target.of(game)
    case = open_case(target=target)
    with translation.override(settings.LANGUAGE_CODE):  # For the admin, in the player's request.
        for flag, figures in doubts:
            flag.case, flag.evidence = case, evidence_text(flag.rule, figures)
    flags = Flag.objects.bulk_create([doubt.flag for doubt in doubts])
    reason = " ".join(flag.evidence for flag in flags)
    decision = log(moderator=None, action=Action.HOLD, target=target, reason=reason, case=case)
    code, values = target.notice_of(Action.HOLD)
    values["evidence"] = [(flag.rule, figures) for flag, figures in doubts]
    # The win screen has just said so, which makes this a record rather than news.
    Notice.objects.create(
        player=game.player, decision=decision, code=code, values=values, is_read=True
    )
