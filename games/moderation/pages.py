from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.moderation import rules


@require_safe
def fair_play(request: HttpRequest) -> HttpResponse:
    context = {"rules": rules, "rules_are_on": settings.FREECELL_FAIR_PLAY}
    return render(request, "moderation/fair_play.html", context)
