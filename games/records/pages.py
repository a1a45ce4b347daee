from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.errors import NotFoundError
from games import engine
from games.records.lookups import visible_game


@gzip_page
@require_safe
def play(request: HttpRequest, deal: int | None = None) -> HttpResponse:
    """The table. Its script starts or resumes the game, so a page view writes nothing."""
    if deal is not None and deal not in engine.ALL_DEALS:
        raise Http404(f"Deals are numbered from 1 to {engine.ALL_DEALS[-1]:,}.")
    return render(request, "game/play.html", {"deal": deal})


@gzip_page
@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        shown = visible_game(game_id, current_player(request))
    except NotFoundError as refusal:
        raise Http404(refusal.detail) from None
    return render(request, "game/play.html", {"game": shown})
