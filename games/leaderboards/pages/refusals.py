from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from common.errors import NotFoundError, RefusedError


def shows_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """What the API would answer as {code, detail} becomes an error page."""

    @wraps(view)
    def page(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            return view(request, **parts)
        except NotFoundError as refusal:
            raise Http404(refusal.detail) from None
        except RefusedError as refusal:
            context = {"status": refusal.status, "title": "A misdeal", "detail": refusal.detail}
            return render(request, "error.html", context, status=refusal.status)

    return page
