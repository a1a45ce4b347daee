from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.records.models import Game


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    running = list(Game.objects.filter(player=player).running_solo()) if player else []
    context = {"running": running[0] if running else None, "set_aside": running[1:]}
    return render(request, "home.html", context)


def nowhere(request: HttpRequest) -> HttpResponse:
    raise Http404
