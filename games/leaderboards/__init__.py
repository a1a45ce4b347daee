"""Boards, the daily deal, statistics and profiles."""
