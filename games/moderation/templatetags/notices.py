from typing import Any

from django import template

from games.moderation.models import Action, Notice

register = template.Library()

ABOUT_THE_BAN = ("notices", "account_logout")
"""Pages that say it themselves."""


@register.inclusion_tag("moderation/_unread.html", takes_context=True)
def unread_notice(context: template.Context) -> dict[str, Any]:
    """The newest, for a player who was away when it was sent. A ban shows while it lasts."""
    if player := context.get("player"):
        unread = Notice.objects.filter(player=player.pk, is_read=False)
        # Every page asks and hardly any finds one, so the cheap question comes first.
        return {"notice": unread.select_related("decision").first()} if unread.exists() else {}
    banned = context.get("banned_player")
    if banned and getattr(context["request"].resolver_match, "url_name", "") not in ABOUT_THE_BAN:
        bans = Notice.objects.filter(player=banned.pk, decision__action=Action.BAN)
        return {"notice": bans.select_related("decision").first()}
    return {}
