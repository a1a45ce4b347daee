from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from freecell_site.whats_on import WhatsOn


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _render_whats_on(request, "home/page.html")


@never_cache
@require_safe
def whats_on(request: HttpRequest) -> HttpResponse:
    """The parts of the home page that it fetches again while it is open."""
    return _render_whats_on(request, "home/live.html")


def _render_whats_on(request: HttpRequest, template: str) -> HttpResponse:
    player = current_player(request)
    return render(request, template, {"player": player, "on": WhatsOn(player)})


def nowhere(request: HttpRequest) -> HttpResponse:
    raise Http404
