from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.leaderboards import charts
from games.leaderboards.in_order import IMPOSSIBLE, Progress
from games.leaderboards.marks import MAX_RANGES
from games.leaderboards.ranges import MAX_TYPED

UNFINISHED_A_PAGE = 8
THEN = 4


@gzip_page
@never_cache
@require_safe
def in_order(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    progress = Progress(player)
    deal, goal = progress.next_deal, progress.next_milestone
    context = {
        "player": player,
        "subject": player,
        "progress": progress,
        "can_skip": len(progress.upcoming) > 1 and deal not in progress.skipped,
        "then": progress.upcoming[1 : 1 + THEN],
        "passes_impossible": deal and IMPOSSIBLE - THEN <= deal <= IMPOSSIBLE + THEN,
        "to_go": goal and goal - progress.done,
        "page": Paginator(progress.unfinished, UNFINISHED_A_PAGE).get_page(request.GET.get("page")),
        "thousands": charts.deal_map(progress.dots),
        "dots": progress.dots,
        "max_ranges": MAX_RANGES,
        "max_typed": MAX_TYPED,
    }
    return render(request, "leaderboards/in_order.html", context)
