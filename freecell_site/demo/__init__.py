"""Fills an empty site with made-up players, whose games the engine has really played."""
