"""Pasted text as numbered lines, without what editors and web pages add to it."""

import re
import unicodedata
from typing import NamedTuple

from games.analysis.text.messages import Message, _, grouped

MAX_BYTES = 384 * 1024
MAX_LINES = 20_000

_QUOTED_LENGTH = 40
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_MAIL_QUOTE = re.compile(r"\A(?:> ?)+")
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\u00ad\x1a"
_PLAIN = str.maketrans(
    {
        **dict.fromkeys(_INVISIBLE),
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
        **dict.fromkeys(map(chr, range(0x2500, 0x2580)), "-"),  # For drawing boxes
        **dict.fromkeys("│┃║", "|"),
        **dict.fromkeys("\u2018\u2019\u201c\u201d\u201e`", '"'),
    }
)


class PasteError(ValueError):
    """Text that cannot be read. The message is for the player, and names what is at fault."""

    def __init__(self, code: str, message: Message, line: int | None = None) -> None:
        # Translators: %(problem)s is one or more whole sentences about that line of a pasted text.
        self.message = (
            _("Line %(line)s: %(problem)s", line=line, problem=message) if line else message
        )
        super().__init__(str(self.message))
        self.code = code
        self.line = line
        self.field = "board"


class Line(NamedTuple):
    number: int
    text: str


def lines_of(text: str) -> list[Line]:
    plain = unicodedata.normalize("NFKC", text[: MAX_BYTES + 1])  # This can lengthen it.
    if max(len(text.encode(errors="replace")), len(plain)) > MAX_BYTES:
        message = _("The text is over the limit of %(size)s KB.", size=MAX_BYTES // 1024)
        raise PasteError("too_large", message)
    lines = _TERMINAL_COLOUR.sub("", plain.translate(_PLAIN).replace("\r\r\n", "\n")).splitlines()
    if len(lines) > MAX_LINES:
        message = _("The text is over the limit of %(limit)s lines.", limit=grouped(MAX_LINES))
        raise PasteError("too_large", message)
    return [Line(number, _MAIL_QUOTE.sub("", line)) for number, line in enumerate(lines, start=1)]


def quoted(word: str) -> Message:
    word = " ".join(word.split())
    shown = "".join(letter if letter.isprintable() else "?" for letter in word[:_QUOTED_LENGTH])
    # Translators: Only the quotation marks change.
    return _("“%(text)s”", text=shown + "…" * (len(word) > _QUOTED_LENGTH))
