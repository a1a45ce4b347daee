"""The only ways in which a game starts, changes and ends."""

from games.records.services.dealing import new_game, start_games, start_solo_game
from games.records.services.ending import abandon
from games.records.services.offline import store_offline_game
from games.records.services.playing import MAX_BATCH, MAX_COMMANDS, play_moves

__all__ = [
    "MAX_BATCH",
    "MAX_COMMANDS",
    "abandon",
    "new_game",
    "play_moves",
    "start_games",
    "start_solo_game",
    "store_offline_game",
]
