from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse

from games.moderation.admin.review import review

Row = TypeVar("Row", bound=Model)


class ListAdmin(admin.ModelAdmin[Row]):
    show_facets = admin.ShowFacets.NEVER
    linked_filters: tuple[str, ...] = ()
    """Those that other pages link to."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any field, and `?deal__gt=` would spell out a secret."""
        offered = {
            f"{each}__exact" if isinstance(each, str) else getattr(each, "parameter_name", None)
            for each in self.list_filter
        }
        return lookup in offered or lookup in self.linked_filters


class ReadOnlyAdmin(ListAdmin[Row]):
    """For rows that only services may change."""

    show_full_result_count = False
    list_per_page = 50

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False


class ReviewedAdmin(ReadOnlyAdmin[Row]):
    """A list whose rows open on the review page rather than in a form."""

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return review(self, request, object_id)
