from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.pages import refusals_as_error_pages
from games.learning.services.choosing import visible_puzzle


@require_safe
@refusals_as_error_pages
def puzzles(request: HttpRequest, mode: str = "rated", puzzle_id: str = "") -> HttpResponse:
    if puzzle_id and visible_puzzle(puzzle_id, current_player(request)).game_id:
        mode = "mistakes"
    return render(request, "puzzles/page.html", {"mode": mode})
