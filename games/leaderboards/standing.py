"""What a game has done for its player on the boards, and what giving one up would cost."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from common.days import today
from common.language import number_text
from games.analysis.models import DealFacts, Difficulty
from games.engine import IMPOSSIBLE_XP_DEALS, MAX_CELLS
from games.leaderboards.boards import By, daily_board, deal_board
from games.leaderboards.daily import DailyRecord
from games.leaderboards.models import Measure, Score, Win
from games.leaderboards.ranking import Board
from games.leaderboards.streaks import difficulty_streaks
from games.records.models import Game, Kind, Standing, Status

DAILY_RULE = gettext_lazy("Only a first attempt, won on the day, stands on the daily board.")


class State(StrEnum):
    RANKED = "ranked"
    GUEST = "guest"
    BARRED = "barred"
    PRIVATE = "private"
    PENDING = "pending"
    HELD = "held"
    VOIDED = "voided"
    ASSISTED = "assisted"
    OFFLINE = "offline"
    UNRANKED = "unranked"


class Place(NamedTuple):
    by: By
    rank: int
    """Of the player's best result on that board."""
    is_this_game: bool
    url: str


class DifficultyStreak(NamedTuple):
    difficulty: Difficulty
    current: int
    best: int


@dataclass(frozen=True)
class GameStanding:
    state: State
    detail: str = ""
    places: list[Place] = field(default_factory=list)
    streak: int | None = None
    share_text: str | None = None
    cost_of_giving_up: str = ""
    difficulty_streak: DifficultyStreak | None = None


def standing_of(game: Game) -> GameStanding:
    if left_out := why_left_out(game):
        return GameStanding(*left_out, cost_of_giving_up=cost_of_giving_up(game))
    scores = Score.objects.filter(player=game.player, board=Measure.STREAK, game=game)
    streak = scores.values_list("value", flat=True).first()
    state, detail = _listing(game)

    win = Win.objects.filter(game=game).first()
    if win and win.daily:
        url = f"{reverse('daily', args=[win.daily])}?"
        places = _places(game, {by: daily_board(win.daily, by) for by in By}, url)
        share_text = DailyRecord(game.player, win.daily).share_text
        return GameStanding(state, detail, places, streak, share_text)

    if game.kind == Kind.DAILY:
        detail = f"{DAILY_RULE} {detail}"
    if game.is_private:
        detail += f" {_when_it_joins(game)}"
        return GameStanding(State.PRIVATE, " ".join(detail.split()), streak=streak)
    url = f"{reverse('leaderboards')}?deal={game.deal}&"
    places = _places(game, {by: deal_board(game.deal or 0, by) for by in By}, url)
    return GameStanding(
        state,
        detail.strip(),
        places,
        streak,
        difficulty_streak=_difficulty_streak(game) if streak else None,
    )


def _difficulty_streak(game: Game) -> DifficultyStreak | None:
    if not DealFacts.objects.filter(deal=game.deal or 0).exists():
        return None  # The win screen asks again, and need not read the whole history each time.
    streaks = difficulty_streaks(game.player)
    level = streaks.latest.get(game.pk)
    return DifficultyStreak(level, *streaks.levels[level]) if level else None


def why_left_out(game: Game) -> tuple[State, str] | None:
    """`clean_wins` in words, for a game that is not one."""
    reasons = [
        (game.status != Status.WON, State.UNRANKED, _("Only a win is ranked.")),
        (game.standing == Standing.VOIDED, State.VOIDED, _("A moderator has voided this result.")),
        (
            game.offline,
            State.OFFLINE,
            _("Played offline. The server did not time it, so it is not ranked."),
        ),
        (game.standing == Standing.PENDING, State.PENDING, _("It will be ranked in a moment.")),
        (game.standing == Standing.HELD, State.HELD, _("This result awaits a moderator’s review.")),
        (game.assisted, State.ASSISTED, _("Not ranked: you have had help with this deal.")),
        (not game.rankable and game.kind == Kind.DAILY, State.UNRANKED, str(DAILY_RULE)),
        (not game.rankable, State.UNRANKED, _("Not ranked: this game was imported or copied.")),
        (game.free_cells != MAX_CELLS, State.UNRANKED, _("Not ranked: boards are for four cells.")),
        (game.deal is None, State.UNRANKED, _("A layout without a number has no board.")),
    ]
    return next(((state, detail) for applies, state, detail in reasons if applies), None)


def _when_it_joins(game: Game) -> str:
    if game.is_solo:
        return _("This result joins the deal’s board when the day is over.")
    if game.kind == Kind.RACE:
        return _("This result joins the deal’s board when the race is over.")
    return _("This result joins the deal’s board when the tournament is over.")


def _listing(game: Game) -> tuple[State, str]:
    if game.player.is_guest:
        return State.GUEST, _("Guests are not listed. Sign up to take your place.")
    if not game.player.is_ranked:
        return State.BARRED, _("Your account is barred from the rankings.")
    return State.RANKED, ""


def _places(game: Game, boards: dict[By, Board[Win]], url: str) -> list[Place]:
    rows = {by: board.row_of(game.player) for by, board in boards.items()}
    return [
        Place(by, row.rank, row.result.game_id == game.pk, f"{url}by={by}")
        for by, row in rows.items()
        if row is not None
    ]


def cost_of_giving_up(game: Game) -> str:
    """In words for its player. Nothing for a game that is over, or not worth keeping."""
    if game.status != Status.PLAYING or not game.is_solo or not game.is_worth_keeping:
        return ""
    is_loss = game.version > 0 and (game.rankable or game.offline) and game.free_cells == MAX_CELLS
    is_loss = is_loss and game.deal not in IMPOSSIBLE_XP_DEALS
    costs = [_cost_of_a_loss(game)] if is_loss else []
    record = DailyRecord(game.player, today())
    if game.kind == Kind.DAILY and game == record.game:
        costs.append(_cost_of_the_daily(record.streak.current, is_first=not costs))
    return " ".join(costs) or _("Giving it up is no loss, but you cannot come back to it.")


def _cost_of_a_loss(game: Game) -> str:
    streaks = Score.objects.filter(player=game.player, board=Measure.STREAK)
    if game.picked and not game.offline and (streak := streaks.first()):
        words = _("Giving it up counts as a loss and ends your winning streak of %(count)s.")
        return words % {"count": number_text(streak.value)}
    return _("Giving it up counts as a loss.")


def _cost_of_the_daily(days: int, *, is_first: bool) -> str:
    if is_first:
        attempt = _("Giving it up uses up your one attempt at today’s daily deal.")
    else:
        attempt = _("It also uses up your one attempt at today’s daily deal.")
    if not days:
        return attempt
    streak = ngettext(
        "That ends your %(count)s-day daily streak.",
        "That ends your %(count)s-day daily streak.",
        days,
    )
    return f"{attempt} {streak % {'count': number_text(days)}}"
