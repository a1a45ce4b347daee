from collections.abc import Iterator
from typing import Any, cast

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.models import User
from games.moderation.admin.base import ReviewedAdmin
from games.moderation.models import Case, Flag, Report
from games.moderation.targets import Target
from games.moderation.templatetags.reviews import ago


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("decided", "Decided"), ("all", "All")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield {**default, "display": "Waiting"}
        yield from others

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        if self.value() == "all":
            return queryset
        return queryset.filter(closed_at__isnull=self.value() != "decided")


class SourceFilter(admin.SimpleListFilter):
    title = parameter_name = "source"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("players", "Reported by players"), ("rules", "Flagged by the rules")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        if self.value() is None:
            return queryset
        source = Flag if self.value() == "rules" else Report
        return queryset.filter(Exists(source.objects.filter(case=OuterRef("pk"))))


@admin.register(Case)
class CaseAdmin(ReviewedAdmin[Case]):
    change_list_template = "admin/queue.html"
    list_display = ["about", "why", "opened"]
    list_filter = [StateFilter, SourceFilter]
    linked_filters = ("player",)
    search_fields = ["player__username", "player__nickname", "game__id__exact"]
    search_help_text = "A player’s name or a game’s id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        cases = Case.objects.visible_to(cast("User", request.user)).with_details()
        return cases.order_by(*self.get_ordering(request))

    def get_ordering(self, request: HttpRequest) -> list[str]:
        """Whoever has waited longest comes first."""
        return ["-pk" if "state" in request.GET else "pk"]

    @admin.display(description="case")
    def about(self, case: Case) -> str:
        return Target.of(case).title

    def why(self, case: Case) -> str:
        return render_to_string("admin/review/_why.html", {"case": case})

    @admin.display(ordering="opened_at")
    def opened(self, case: Case) -> str:
        return ago(case.opened_at)
