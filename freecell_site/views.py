from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.records.models import Game


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    running = player and Game.objects.filter(player=player).running_solo().first()
    return render(request, "home.html", {"running": running})


def nowhere(request: HttpRequest) -> HttpResponse:
    raise Http404
