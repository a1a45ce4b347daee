"""Links as chat programs and phones mangle them: in capitals, or with the sentence's full stop."""

import re

from django.urls import is_valid_path, resolve

from freecell_site.links.previews import preview_of

# Read backwards: punctuation, the address's last slash, and punctuation that came before it.
_TAIL = re.compile(r"(?:[^\w/]|_)*/*(?:[^\w/]|_)*")
_MOST_KEPT = 4


def mended(path: str) -> str | None:
    """The page that was meant by a path that matches no route.

    Some of the punctuation may belong to it, as in a player's name, so the longest reading of it
    that names something wins.
    """
    tail = _TAIL.match(path[::-1])
    assert tail
    bare = len(path) - tail.end()
    if path[:bare].endswith("/"):
        return None  # Its last part is all punctuation, so no link to the part before.
    ends = (len(path), *range(bare + _MOST_KEPT, bare - 1, -1))
    cut = [path[:end].rstrip("/") + "/" for end in ends]
    readings = dict.fromkeys(form for each in cut for form in (each, each.lower()))
    pages = [each for each in readings if is_valid_path(each)]
    if not pages:
        return None
    found = (each for each in pages if len(pages) > 1 and preview_of(resolve(each)))
    meant = next(found, pages[0])
    return None if meant == f"{path}/" else meant  # Django adds the slash itself.
