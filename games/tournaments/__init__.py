"""Tournaments, the series that repeat them, and the daily deal."""
