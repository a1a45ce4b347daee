"""The only ways in which boards and daily deals change."""

from games.leaderboards.services.dailies import (
    draw_daily,
    hide_if_todays_deal,
    move_dailies,
    start_daily,
)
from games.leaderboards.services.recording import follow_rating, record, relist, repair

__all__ = [
    "draw_daily",
    "follow_rating",
    "hide_if_todays_deal",
    "move_dailies",
    "record",
    "relist",
    "repair",
    "start_daily",
]
