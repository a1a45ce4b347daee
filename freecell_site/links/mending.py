"""Links as chat programs and phones mangle them: in capitals, or with the sentence's full stop."""

import re

from django.urls import is_valid_path

# Read backwards: punctuation, the address's last slash, and punctuation that came before it.
_TAIL = re.compile(r"(?:[^\w/]|_)*/?(?:[^\w/]|_)*")


def mended(path: str) -> str | None:
    """The page that was meant by a path that matches no route."""
    if is_valid_path(f"{path}/"):
        return None  # Django adds the slash itself. A player's name can end in a full stop.
    tail = _TAIL.match(path[::-1])
    assert tail
    bare = path[: len(path) - tail.end()]
    meant = (f"{bare}/", f"{bare.lower()}/") if bare else ()
    return next((each for each in meant if is_valid_path(each)), None)
