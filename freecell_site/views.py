from functools import partial

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from freecell_site.whats_on import WhatsOn

SHARED_FOR_S = 5
"""All visitors who read one language see the same."""


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    return render(request, "home/page.html", {"player": player, "on": WhatsOn(player)})


@never_cache
@require_safe
def whats_on(request: HttpRequest) -> HttpResponse:
    """The parts of the home page that it fetches again. Tournaments only on request."""
    player, with_tournaments = current_player(request), "tournaments" in request.GET
    context = {"player": player, "on": WhatsOn(player), "with_tournaments": with_tournaments}
    write = partial(render_to_string, "home/live.html", context, request)
    if request.session.is_empty():
        key = f"whats-on:{get_language()}:{with_tournaments}"
        return HttpResponse(cache.get_or_set(key, write, SHARED_FOR_S))
    return HttpResponse(write())


def nowhere(request: HttpRequest) -> HttpResponse:
    raise Http404
