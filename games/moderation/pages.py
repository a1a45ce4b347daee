from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.adapter import refused_at_sign_in
from accounts.players import banned_player_in, current_player
from games.moderation import rules

SHOWN_NOTICES = 200


@require_safe
def fair_play(request: HttpRequest) -> HttpResponse:
    context = {"rules": rules, "rules_are_on": settings.FREECELL_FAIR_PLAY}
    return render(request, "moderation/fair_play.html", context)


@never_cache
@require_safe
def notices(request: HttpRequest) -> HttpResponse:
    """What moderators have decided about the viewer. Opening it marks all of that as read."""
    recipient = (
        refused_at_sign_in(request.session)
        or current_player(request)
        or banned_player_in(request.session)
    )
    shown = list(recipient.notices.select_related("decision")[:SHOWN_NOTICES]) if recipient else []
    if recipient and shown:
        recipient.notices.filter(is_read=False, pk__lte=shown[0].pk).update(is_read=True)
    context = {"recipient": recipient, "notices": shown}
    return render(request, "moderation/notices.html", context)
