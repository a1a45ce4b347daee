"""Boards and solutions as text: read as people have them, written as other programs read them.

>>> from games.engine import deal
>>> number_of(read_board(write_board(deal(617))))
617
"""

from games.analysis.text.boards import read_board
from games.analysis.text.lines import MAX_BYTES, PasteError
from games.analysis.text.moves import read_moves, split_record
from games.analysis.text.numbers import number_of
from games.analysis.text.readings import Reading, Replayed, UnplayableError, replay
from games.analysis.text.titles import Title, read_title
from games.analysis.text.writing import write_board, write_moves, write_record

__all__ = [
    "MAX_BYTES",
    "PasteError",
    "Reading",
    "Replayed",
    "Title",
    "UnplayableError",
    "number_of",
    "read_board",
    "read_moves",
    "read_title",
    "replay",
    "split_record",
    "write_board",
    "write_moves",
    "write_record",
]
