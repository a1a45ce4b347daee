"""Puzzles: positions whose every answer the solver has proved."""
