from django.contrib import admin

from common.admin import ReadOnlyAdmin
from games.records.models import Game


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    list_display = ["id", "player", "deal_number", "status", "moves", "time_ms", "started_at"]
    list_filter = ["status", "standing", "assisted"]
    list_select_related = ["player"]
    search_fields = ["=id", "player__username"]
    ordering = ["-started_at"]
    show_full_result_count = False
    fields = [
        *("id", "player", "deal_number", "status", "standing", "moves", "undos", "time_ms"),
        *("started_at", "ended_at", "event", "assisted", "first_attempt", "log"),
    ]

    @admin.display(description="deal")
    def deal_number(self, game: Game) -> int | None:
        """Staff race too, so a secret number is secret here as well."""
        return game.public_deal
