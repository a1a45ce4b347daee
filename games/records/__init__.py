"""A game, its log, and the one service that plays moves."""
