from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import RefusedError

View = Callable[..., HttpResponseBase]

_TITLES = {
    403: gettext_lazy("That is not allowed"),
    404: gettext_lazy("No such card in this deck"),
    429: gettext_lazy("Not so fast"),
}


def error_context(status: int, detail: str, title: str = "") -> dict[str, Any]:
    title = title or str(_TITLES.get(status, _("That cannot be done")))
    return {"status": status, "title": title, "detail": detail}


def _showing_refusals(template: str) -> Callable[[View], View]:
    """Let a page call the same services as the API, and show their refusals."""

    def decorate(view: View) -> View:
        @wraps(view)
        def answering(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            try:
                return view(request, *args, **kwargs)
            except RefusedError as refusal:
                context = error_context(refusal.status, refusal.detail)
                page = render(request, template, context, status=refusal.status)
                if wait := refusal.extra.get("retry_after_s"):
                    page["Retry-After"] = wait
                return page

        return answering

    return decorate


refusals_as_error_pages = _showing_refusals("error.html")
refusals_as_overlays = _showing_refusals("overlay.html")
"""The site's own error page would cover the whole of a stream."""
