from django.contrib import admin

from common.admin import ReadOnlyAdmin
from games.races.models import Race


@admin.register(Race)
class RaceAdmin(ReadOnlyAdmin[Race]):
    list_display = ["code", "host", "phase", "public_deal", "rated", "visibility", "created_at"]
    list_filter = ["rated", "visibility"]
    list_select_related = ["host"]
    search_fields = ["=code", "host__username"]
    ordering = ["-created_at"]
    fields = [
        *("code", "host", "phase", "public_deal", "rated", "visibility", "racers"),
        *("created_at", "starts_at", "finished_at", "cancel_reason"),
    ]

    def racers(self, race: Race) -> str:
        entrants = race.entrants.select_related("player", "ghost__player").order_by("place", "pk")
        return ", ".join(f"{e.place or '–'}. {e.name}" for e in entrants)
