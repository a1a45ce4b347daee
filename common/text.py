"""What people type, made fit to show to others."""

import unicodedata

# Overrides and isolates would let a text reorder the page around it.
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Pasting brings these along. The joiners stay, because Persian and emoji need them.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


def plain_line(text: str) -> str:
    """One line, without control characters."""
    kept = "".join(
        character
        for character in " ".join(text.translate(_INVISIBLE).split())
        if unicodedata.category(character) != "Cc"
        and unicodedata.bidirectional(character) not in _BIDI_CONTROLS
    )
    return unicodedata.normalize("NFC", " ".join(kept.split()))
