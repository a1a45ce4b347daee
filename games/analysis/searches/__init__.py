"""What the solver's processes run. Nothing here knows Django, so they start without it."""
