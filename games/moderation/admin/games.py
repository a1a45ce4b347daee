"""Games, races and messages, found by search and opened on the review page."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from frontend.templatetags.formats import clock
from games.moderation.admin.base import ReviewedAdmin
from games.races.models import ChatMessage, Race
from games.records.models import Game

MAX_PLAYERS_MATCHED = 200
_LONGEST_DEAL = 10


@admin.register(Game)
class GameAdmin(ReviewedAdmin[Game]):
    list_display = ["id", "player", "number", "status", "standing", "moves", "time", "started_at"]
    list_filter = ["status", "standing", "assisted"]
    linked_filters = ("player",)
    list_select_related = ["player"]
    search_fields = ["id"]
    search_help_text = "A game’s id or link, a deal’s number, or part of a player’s name."
    ordering = ["-started_at"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        """Each alternative has an index, which Django's own search would not use."""
        term = search_term.strip().partition("?")[0].rstrip("/").rpartition("/")[2]
        if not term:
            return queryset, False
        players = User.objects.filter(Q(username__icontains=term) | Q(nickname__icontains=term))
        player_ids = list(players.values_list("pk", flat=True)[:MAX_PLAYERS_MATCHED])
        found = Q(pk=term.lower()) | Q(player__in=player_ids)
        if term.isdecimal() and len(term) <= _LONGEST_DEAL:
            revealed = Q(secret_deal=False) | Q(private_until__lte=timezone.now())
            found |= Q(deal=int(term)) & revealed
        return queryset.filter(found), False

    @admin.display(description="deal")
    def number(self, game: Game) -> int | None:
        """Staff race too, so a secret number is secret here as well."""
        return game.public_deal

    @admin.display(ordering="time_ms")
    def time(self, game: Game) -> str:
        return clock(game.time_ms)


@admin.register(Race)
class RaceAdmin(ReviewedAdmin[Race]):
    list_display = ["code", "host", "phase", "number", "rated", "visibility", "created_at"]
    list_filter = ["rated", "visibility"]
    list_select_related = ["host"]
    search_fields = ["=code", "host__username"]
    search_help_text = "A race’s code, or part of its host’s name."
    ordering = ["-created_at"]

    @admin.display(description="deal")
    def number(self, race: Race) -> int | None:
        return race.public_deal


@admin.register(ChatMessage)
class ChatMessageAdmin(ReviewedAdmin[ChatMessage]):
    list_display = ["text", "author", "race", "hidden", "created_at"]
    list_filter = ["hidden"]
    linked_filters = ("author",)
    list_select_related = ["author", "race"]
    search_fields = ["text", "author__username", "=race__code"]
    ordering = ["-pk"]
