"""Boards and solutions as text: read as people have them, written as other programs read them.

`game` puts a paste together, and is the place to start reading. A text is read in one way, or
refused with its cause; whatever is left out of it is noted.

>>> read_game(solution="Game 1 707\\n3a 6b").deal
1707
"""

from games.analysis.text.boards import read_board
from games.analysis.text.game import PastedGame, read_game
from games.analysis.text.lines import MAX_BYTES, PasteError
from games.analysis.text.messages import Language, Message
from games.analysis.text.numbers import number_of
from games.analysis.text.readings import Reading, UnplayableError
from games.analysis.text.titles import deal_number
from games.analysis.text.writing import write_board, write_moves, write_record

__all__ = [
    "MAX_BYTES",
    "Language",
    "Message",
    "PasteError",
    "PastedGame",
    "Reading",
    "UnplayableError",
    "deal_number",
    "number_of",
    "read_board",
    "read_game",
    "write_board",
    "write_moves",
    "write_record",
]
