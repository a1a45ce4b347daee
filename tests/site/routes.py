"""Every route that the site has, found in its URL configuration."""

import re
from dataclasses import dataclass

from django.contrib.admindocs.views import simplify_regex
from django.urls import URLResolver, get_resolver

_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Route:
    method: str
    pattern: str
    """Like /games/<game_id>/."""
    model: type | None
    """For a page of the admin."""

    def __str__(self):
        return f"{self.method} {self.pattern}"

    @property
    def parameters(self):
        return _PARAMETER.findall(self.pattern)

    def path(self, values):
        """A parameter that `values` does not know gets a 1."""
        return _PARAMETER.sub(lambda name: str(values.get(name[1], 1)), self.pattern)


def every_route():
    routes = {}
    for text, view in _walk(get_resolver().url_patterns):
        pattern = pattern_of(text)
        api = getattr(view, "cls", None)
        model = getattr(getattr(view, "model_admin", None), "model", None)
        for method in ("GET", "POST", "PATCH", "PUT", "DELETE"):
            if hasattr(api, method.lower()) if api else method in ("GET", "POST"):
                routes.setdefault((method, pattern), Route(method, pattern, model))
    return list(routes.values())


def pattern_of(text):
    return _PARAMETER.sub(r"<\1>", simplify_regex(text))


def _walk(patterns, prefix=""):
    for entry in patterns:
        if isinstance(entry, URLResolver):
            yield from _walk(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), entry.callback
