"""Holding doubtful wins for a moderator. That is all that a rule can do."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.locks import lock_players
from games.engine import MAX_CELLS
from games.moderation import rules
from games.moderation.models import Action, Flag, Notice, Rule
from games.moderation.services.log import log
from games.moderation.services.reporting import open_case
from games.moderation.targets import Target
from games.records.models import Game, Standing, Status


def examine(game: Game, *, even_if_off: bool = False) -> None:
    """Count or hold a new win. After that only people change its standing."""
    if game.standing != Standing.PENDING:
        return
    flags: list[Flag] = []
    game.line_digest = rules.line_digest(game.as_play())
    would_rank = game.rankable and not game.assisted and game.free_cells == MAX_CELLS
    if (settings.FREECELL_FAIR_PLAY or even_if_off) and would_rank:
        flags = [flag for flag in (_pace(game), _rhythm(game), _copy(game)) if flag]
    game.standing = Standing.HELD if flags else Standing.COUNTED
    pending = Game.objects.filter(pk=game.pk, player=game.player_id, standing=Standing.PENDING)
    with transaction.atomic():
        if flags:
            lock_players(game.player_id)
        if not pending.update(standing=game.standing, line_digest=game.line_digest):
            game.refresh_from_db()
        elif flags:
            _hold(game, flags)


def _pace(game: Game) -> Flag | None:
    time_ms = game.time_ms or 0
    pace = rules.ms_a_move(time_ms=time_ms, moves=game.moves)
    if pace >= rules.FASTEST_MS_A_MOVE:
        return None
    slowest_that_excuses = pace * 100 // (100 - rules.CLEARED_MARGIN_PERCENT)
    excuses = _cleared(game, Rule.PACE).filter(ms_a_move__lte=slowest_that_excuses)
    # Speed on a deal that was learnt by heart says nothing of speed on one never seen.
    if (excuses.filter(case__game__picked=True) if game.picked else excuses).exists():
        return None
    evidence = (
        f"{game.moves} moves in {time_ms / 1000:.1f} s is {pace} ms a move. "
        f"Wins under {rules.FASTEST_MS_A_MOVE} ms a move are held."
    )
    return Flag(rule=Rule.PACE, evidence=evidence, ms_a_move=pace)


def _rhythm(game: Game) -> Flag | None:
    beat = rules.beat_of(game.entries())
    if beat is None or not beat.is_mechanical:
        return None
    same_beat = (beat.ms - beat.tolerance_ms, beat.ms + beat.tolerance_ms)
    if _cleared(game, Rule.RHYTHM).filter(ms_a_move__range=same_beat).exists():
        return None
    evidence = (
        f"{beat.on_beat} of {beat.gaps} gaps between moves are within "
        f"{beat.tolerance_ms} ms of {beat.ms:,} ms."
    )
    return Flag(rule=Rule.RHYTHM, evidence=evidence, ms_a_move=beat.ms)


def _copy(game: Game) -> Flag | None:
    if game.moves < rules.MIN_COPIED_MOVES:
        return None
    same = Game.objects.filter(status=Status.WON, line_digest=game.line_digest)
    first = same.filter(ended_at__lte=game.ended_at).only("player").order_by("ended_at").first()
    if first is None or first.player_id == game.player_id:
        return None
    if _cleared(game, Rule.COPY).filter(case__game__in=same).exists():
        return None
    evidence = f"All {game.moves} moves repeat a line that another player won with earlier."
    return Flag(rule=Rule.COPY, evidence=evidence, original=first)


def _cleared(game: Game, rule: Rule) -> QuerySet[Flag]:
    """This player's flags that a moderator overruled. Voiding such a game withdraws its excuse."""
    return Flag.objects.filter(
        rule=rule, case__player=game.player_id, case__game__standing=Standing.COUNTED
    )


def _hold(game: Game, flags: list[Flag]) -> None:
    target = Target.of(game)
    case = open_case(target=target)
    for flag in flags:
        flag.case = case
    Flag.objects.bulk_create(flags)
    reason = " ".join(flag.evidence for flag in flags)
    decision = log(moderator=None, action=Action.HOLD, target=target, reason=reason, case=case)
    text = f"Your {target.description} was held off the boards for a moderator to review."
    # The win screen has just said so, which makes this a record rather than news.
    Notice.objects.create(player=game.player, decision=decision, text=text, is_read=True)
