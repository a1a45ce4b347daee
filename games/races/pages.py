import io

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.players import current_player
from common.pages import refusals_as_error_pages, refusals_as_overlays
from games.races.lookups import latest_race, visible_race
from games.races.models.social import MAX_CHAT_LENGTH
from games.races.services.ghosts import require_raceable
from games.races.snapshots import Boards, Snapshot
from games.records.lookups import visible_game
from games.records.models import Game

GHOSTS_OFFERED = 5


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    ghosts: list[Game] = []
    if player := current_player(request):
        wins = Game.objects.clean_wins().public().select_related("player").order_by("-started_at")
        ghosts += wins.filter(player__in=friends.friend_ids(player))[:GHOSTS_OFFERED]
        ghosts += wins.filter(player=player).order_by("time_ms")[:1]
    return render(request, "race/lobby.html", {"ghosts": ghosts})


@gzip_page
@never_cache
@require_safe
@refusals_as_error_pages
def race(request: HttpRequest, code: str) -> HttpResponse:
    viewer = current_player(request)
    snapshot = Snapshot.of(visible_race(code, viewer))
    shown = snapshot.as_json(viewer.pk if viewer else None, timezone.now())
    context = {"race": shown, "host": snapshot.race.host, "max_chat_length": MAX_CHAT_LENGTH}
    return render(request, "race/room.html", context)


@gzip_page
@never_cache
@require_safe
@refusals_as_overlays
def overlay(request: HttpRequest, code: str) -> HttpResponse:
    """For streaming software: the room's latest race, as a visitor sees it, whoever asks."""
    snapshot, now = Snapshot.of(latest_race(code)), timezone.now()
    shown = snapshot.shared_json(now, boards=Boards.HIDDEN) | snapshot.own_json(None, now)
    return render(request, "overlay.html", {"entry": "race/overlay-page.js", "shown": shown})


@cache_control(private=True, max_age=3600)
@require_safe
@refusals_as_error_pages
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    link = request.build_absolute_uri(
        visible_race(code, current_player(request)).get_absolute_url()
    )
    image = io.BytesIO()
    segno.make_qr(link).save(image, kind="svg", dark="#0f3d30", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


@require_safe
@refusals_as_error_pages
def ghost(request: HttpRequest, game_id: str) -> HttpResponse:
    """Where a "beat my time" link leads."""
    game = visible_game(game_id, current_player(request))
    require_raceable(game)
    return render(request, "race/ghost.html", {"game": game})
