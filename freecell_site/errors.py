"""Errors that no view answered: the API's one JSON shape under /api/, a page elsewhere."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The request is too large, malformed or meant for another host name."
    return _answer(request, 400, "malformed", "That did not arrive whole", detail)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 403, "forbidden", "Not your table", "You may not open this page.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "Go back, reload the page and try again. The site needs its cookies for this."
    return _answer(request, 403, "csrf", "That form has expired", detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Our own Http404s carry a sentence; the URL resolver's carry a dict of patterns.
    reason = exception.args[0] if exception.args else None
    detail = reason if isinstance(reason, str) else "There is nothing at this address."
    return _answer(request, 404, "not_found", "No such card in this deck", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    detail = "The fault is ours. Every move that was saved is safe; try again in a moment."
    return _answer(request, 500, "server_error", "We dropped the cards", detail)


def _answer(request: HttpRequest, status: int, code: str, title: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    context = {"status": status, "title": title, "detail": detail}
    if status in (400, 500):
        # The session or the database may be what failed, so these look nobody up.
        return HttpResponse(render_to_string("error.html", context), status=status)
    return render(request, "error.html", context, status=status)
