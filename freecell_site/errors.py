"""Errors that no view answered: the API's one JSON shape under /api/, a page elsewhere."""

import sys

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.encoding import escape_uri_path
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from common.errors import UnavailableError
from common.outages import database_failure
from common.pages import error_context
from freecell_site.links.mending import mended


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if database_failure(exception):  # Django takes a session it cannot save for a bad request.
        return _unavailable(request)
    detail = _("The request is too large, malformed or meant for another host name.")
    return _answer(request, 400, "malformed", detail, _("That did not arrive whole"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 403, "forbidden", _("You may not open this page."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = _("Go back, reload the page and try again. The site needs its cookies for this.")
    return _answer(request, 403, "csrf", detail, _("That form has expired"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    is_a_link = request.method in ("GET", "HEAD") and not request.path.startswith("/api/")
    if is_a_link and request.resolver_match is None and (path := mended(request.path_info)):
        query = request.GET.urlencode()
        if request.path_info.isupper():
            query = query.lower()
        return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))
    # Our own Http404s carry a sentence; the URL resolver's carry a dict of patterns.
    reason = exception.args[0] if exception.args else None
    detail = (
        str(reason) if isinstance(reason, str | Promise) else _("There is nothing at this address.")
    )
    return _answer(request, 404, "not_found", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    if database_failure(sys.exception()):
        return _unavailable(request)
    detail = _("The fault is ours. Every move that was saved is safe; try again in a moment.")
    return _answer(request, 500, "server_error", detail, _("We dropped the cards"))


def _unavailable(request: HttpRequest) -> HttpResponse:
    refusal = UnavailableError()
    response = _answer(request, refusal.status, refusal.code, refusal.detail, _("Back in a moment"))
    response["Retry-After"] = refusal.extra["retry_after_s"]
    return response


def _answer(
    request: HttpRequest, status: int, code: str, detail: str, title: str = ""
) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    context = error_context(status, detail, title)
    if status in (400, 500, 503):
        # The session or the database may be what failed, so these look nobody up.
        return HttpResponse(render_to_string("error.html", context), status=status)
    return render(request, "error.html", context, status=status)
