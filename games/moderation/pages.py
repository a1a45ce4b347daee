from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.moderation import rules
from games.moderation.readers import banned_player_in, refused_at_sign_in

SHOWN_NOTICES = 200


@require_safe
def fair_play(request: HttpRequest) -> HttpResponse:
    context = {"rules": rules, "rules_are_on": settings.FREECELL_FAIR_PLAY}
    return render(request, "moderation/fair_play.html", context)


@never_cache
@require_safe
def notices(request: HttpRequest) -> HttpResponse:
    """What moderators have decided about the viewer. Opening it marks all of that as read."""
    reader = (
        refused_at_sign_in(request.session)
        or current_player(request)
        or banned_player_in(request.session)
    )
    shown = list(reader.notices.select_related("decision")[:SHOWN_NOTICES]) if reader else []
    if reader and shown:
        reader.notices.filter(is_read=False, pk__lte=shown[0].pk).update(is_read=True)
    return render(request, "moderation/notices.html", {"reader": reader, "notices": shown})
