from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.errors import NotFoundError
from games import engine
from games.records.lookups import visible_game
from games.records.models import Game, Status
from games.records.payloads import record_json


@gzip_page
@never_cache
@ensure_csrf_cookie
@require_safe
def play(request: HttpRequest, deal: int | None = None) -> HttpResponse:
    """Resume the running game if it fits the address. Otherwise the page's script deals one."""
    if deal is not None and deal not in engine.ALL_DEALS:
        raise Http404(f"Deals are numbered from 1 to {engine.ALL_DEALS[-1]:,}.")
    player = current_player(request)
    running = Game.objects.filter(player=player).running_solo().first() if player else None
    if running and deal in (None, running.deal):
        return _table(request, running)
    return render(request, "game/play.html", {"opening": {"deal": deal}})


@gzip_page
@never_cache
@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table while the game runs, which only its player may see, and then its replay."""
    viewer = current_player(request)
    try:
        shown = visible_game(game_id, viewer)
    except NotFoundError as refusal:
        raise Http404(refusal.detail) from None
    if shown.status == Status.PLAYING:
        return _table(request, shown)
    context = {"game": shown, "deal": shown.public_deal, "record": record_json(shown, viewer)}
    return render(request, "game/replay.html", context)


def _table(request: HttpRequest, running: Game) -> HttpResponse:
    opening = {"deal": running.public_deal, "record": record_json(running, running.player)}
    return render(request, "game/play.html", {"opening": opening})
