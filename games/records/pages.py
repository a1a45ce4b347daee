from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.errors import NotFoundError
from games import engine
from games.records.competitions import competition_of
from games.records.lookups import visible_game
from games.records.models import Game, Status
from games.records.payloads import record_json


@gzip_page
@never_cache
@ensure_csrf_cookie
@require_safe
def play(request: HttpRequest, deal: int | None = None) -> HttpResponse:
    """Resume a running game that fits the address. Otherwise the page's script deals one."""
    if deal is not None and deal not in engine.ALL_DEALS:
        raise Http404(_("Deals are numbered from 1 to 8,589,934,591."))
    player = current_player(request)
    games = list(Game.objects.filter(player=player).running_solo()) if player else []
    # A game that was begun offline is set aside as it arrives, but may be the latest.
    later = [game for game in games if game.offline and game.started_at > games[0].started_at]
    for running in [*later, *games]:
        # An import starts part of the way through, and is not what a link to its deal promises.
        if deal is None or (deal == running.public_deal and (running.rankable or running.offline)):
            return _table(request, running)
    return render(request, "game/play.html", {"opening": {"deal": deal}})


@gzip_page
@never_cache
@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table while the game runs, which only its player may see, and then its replay.

    With `?result`, the winner gets the table again, and so the win screen.
    """
    viewer = current_player(request)
    try:
        shown = visible_game(game_id, viewer)
    except NotFoundError as refusal:
        raise Http404(refusal.detail) from None
    is_own_win = shown.status == Status.WON and shown.player == viewer
    if shown.status == Status.PLAYING or (is_own_win and "result" in request.GET):
        return _table(request, shown)
    context = {
        "game": shown,
        "deal": shown.public_deal,
        "record": record_json(shown, viewer),
        "event_url": competition_of(shown).event_url(shown, viewer),
    }
    return render(request, "game/replay.html", context)


def _table(request: HttpRequest, own: Game) -> HttpResponse:
    opening = {
        "deal": own.public_deal,
        "record": record_json(own, own.player),
        "event_url": competition_of(own).event_url(own, own.player),
    }
    return render(request, "game/play.html", {"opening": opening})
