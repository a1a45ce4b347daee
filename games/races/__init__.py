"""Rooms, entrants, ratings and the race socket."""
