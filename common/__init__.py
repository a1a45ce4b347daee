"""Plumbing that every app shares and that knows nothing of players or cards."""
