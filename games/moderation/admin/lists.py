"""The lists whose rows open on the review page; the log; and blocked names."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import User
from frontend.templatetags.formats import clock
from games.clubs.models import Club
from games.moderation.admin.base import ReadOnlyAdmin, ReviewedAdmin
from games.moderation.models import BlockedName, Decision
from games.moderation.models.cases import NAMED_FIELDS
from games.moderation.targets import Target, is_public
from games.moderation.templatetags.reviews import review_url, state_of
from games.races.models import ChatMessage, Race
from games.records.models import Game, GameQuerySet
from games.tournaments.models import Series, Tournament

MAX_PLAYERS_MATCHED = 200
_LONGEST_DEAL = 10


@admin.register(Game)
class GameAdmin(ReviewedAdmin[Game]):
    list_display = ["id", "player", "number", "status", "standing", "moves", "time", "started_at"]
    list_filter = ["status", "standing", "assisted"]
    linked_filters = ("player",)
    list_select_related = ["player"]
    search_fields = ["id"]
    search_help_text = (
        "A game’s id or link, a public game’s deal number, or part of a player’s name."
    )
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
        games = queryset.filter(found)
        if term.isdecimal() and len(term) <= _LONGEST_DEAL:
            games |= cast("GameQuerySet", queryset).public().filter(deal=int(term))
        return games, False

    @admin.display(description="deal")
    def number(self, game: Game) -> int | str | None:
        return game.deal if is_public(game) else "Private"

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


@admin.register(Club)
class ClubAdmin(ReviewedAdmin[Club]):
    list_display = ["name", "state", "size", "author", "created_at"]
    list_filter = ["joining"]
    list_select_related = ["author"]
    search_fields = ["name", "description", "=slug", "author__username"]
    search_help_text = "Words of a club’s name or description, or who wrote them."
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.with_sizes().order_by(*self.ordering)

    def state(self, club: Club) -> str:
        return state_of(club)

    @admin.display(description="members", ordering="size")
    def size(self, club: Club) -> int:
        return club.size


@admin.register(Tournament, Series)
class ScheduledAdmin(ReviewedAdmin[Tournament | Series]):
    """It shows nothing of their deals: staff compete too."""

    change_list_template = "admin/scheduled.html"
    list_filter = ["visibility", "format"]
    list_select_related = ["organiser", "club"]
    search_fields = ["name", "description", "=code", "organiser__username", "club__name"]
    search_help_text = "A code, or words of a name or description, or an organiser or a club."
    ordering = ["-pk"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        when = "starts_at" if self.model is Tournament else "created_at"
        return ["name", "state", "run_by", "club", when]

    def state(self, scheduled: Tournament | Series) -> str:
        return state_of(scheduled)

    def run_by(self, scheduled: Tournament | Series) -> str:
        return scheduled.organiser.name if scheduled.organiser else "The site"


@admin.register(Decision)
class DecisionAdmin(ReadOnlyAdmin[Decision]):
    list_display = ["created_at", "who", "what", "about", "reason"]
    list_display_links = None
    list_filter = ["action"]
    linked_filters = ("player",)
    list_select_related = ["moderator", "player", "game", "message", "race", *NAMED_FIELDS]
    search_fields = ["player__username", "moderator__username", "reason", "detail"]
    search_help_text = "A player, a moderator, a former name or words of the reason."
    fields = ["created_at", "who", "what", "about", "reason"]

    def who(self, decision: Decision) -> str:
        return decision.moderator.name if decision.moderator else "The rules"

    def what(self, decision: Decision) -> str:
        return decision.summary

    def about(self, decision: Decision) -> str:
        target = Target.logged_in(decision)
        return format_html('<a href="{}">{}</a>', review_url(target.thing), target.title)


@admin.register(BlockedName)
class BlockedNameAdmin(admin.ModelAdmin[BlockedName]):
    list_display = ["text", "match", "note"]
    list_filter = ["match"]
    search_fields = ["text", "note"]
