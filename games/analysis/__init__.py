"""Hints, review, par and import."""
