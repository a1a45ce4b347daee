from typing import Any

from django import template

from games.moderation.models import Notice
from games.moderation.readers import banned_player_in

register = template.Library()


@register.inclusion_tag("moderation/_unread.html", takes_context=True)
def unread_notice(context: template.Context) -> dict[str, Any]:
    """The newest, for a player who was away when it was sent."""
    session = getattr(context.get("request"), "session", None)
    reader = context.get("player") or (banned_player_in(session) if session else None)
    if not reader:
        return {}
    unread = Notice.objects.filter(player=reader.pk, is_read=False)
    # Every page asks and hardly any finds one, so the cheap question comes first.
    return {"notice": unread.select_related("decision").first()} if unread.exists() else {}
