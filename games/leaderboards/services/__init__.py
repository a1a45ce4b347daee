"""The only ways in which boards and daily deals change."""

from games.leaderboards.services.recording import record, relist, repair

__all__ = ["record", "relist", "repair"]
