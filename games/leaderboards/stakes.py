"""What a player would lose by dealing a new game, which gives up the running one."""

from accounts.models import User
from games.engine import MAX_CELLS
from games.leaderboards.models import Measure, Score, daily_event
from games.leaderboards.periods import today
from games.records.models import Game


def stake_of(player: User | None) -> str:
    """A sentence, or nothing if the most at stake is an ordinary loss."""
    running = Game.objects.filter(player=player).running_solo().first() if player else None
    if running is None:
        return ""
    if running.event == daily_event(today()):
        return "It is your one attempt at today’s daily deal."
    if running.picked and running.version and running.free_cells == MAX_CELLS:
        streak = Score.objects.filter(player=player, board=Measure.STREAK).first()
        if streak:
            return f"Giving it up ends your winning streak of {streak.value:,}."
    return ""
