from django.contrib import admin
from django.utils.html import format_html

from games.moderation.admin.base import ReadOnlyAdmin
from games.moderation.models import Decision
from games.moderation.targets import Target
from games.moderation.templatetags.reviews import review_url
from games.moderation.wording import describe


@admin.register(Decision)
class DecisionAdmin(ReadOnlyAdmin[Decision]):
    list_display = ["created_at", "who", "what", "about", "reason"]
    list_display_links = None
    list_filter = ["action"]
    linked_filters = ("player",)
    list_select_related = ["moderator", "player", "game", "message", "race"]
    search_fields = ["player__username", "moderator__username", "reason", "detail"]
    search_help_text = "A player, a moderator, a former name or words of the reason."
    fields = ["created_at", "who", "what", "about", "reason"]

    def who(self, decision: Decision) -> str:
        return decision.moderator.name if decision.moderator else "The rules"

    def what(self, decision: Decision) -> str:
        return decision.summary

    def about(self, decision: Decision) -> str:
        target = Target.logged_in(decision)
        link = '<a href="{}">{}’s {}</a>'
        return format_html(link, review_url(target.thing), target.player.name, describe(target))
