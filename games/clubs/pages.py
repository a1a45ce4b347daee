from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.names import name_key
from accounts.players import current_player
from common.api import validated
from common.pages import refusals_as_error_pages
from games.clubs.lookups import clubs_asked_by, clubs_of, listed_clubs, require_admin, visible_club
from games.clubs.members import why_not_welcome
from games.clubs.models import MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH, Club, Role
from games.clubs.serializers import SearchQuery

CLUBS_A_PAGE = 24
PEOPLE_A_PAGE = 50
SHOWN = 8
_LENGTHS = {"longest_name": MAX_NAME_LENGTH, "longest_description": MAX_DESCRIPTION_LENGTH}


@never_cache
@require_safe
@refusals_as_error_pages
def clubs(request: HttpRequest) -> HttpResponse:
    viewer, query = current_player(request), validated(SearchQuery, request.GET)
    context = {
        "player": viewer,
        "search": query["q"],
        "page": Paginator(listed_clubs(viewer, query["q"]), CLUBS_A_PAGE).get_page(query["page"]),
        "mine": _own_clubs(viewer) if viewer else [],
        **_LENGTHS,
    }
    return render(request, "clubs/clubs.html", context)


@never_cache
@require_safe
@refusals_as_error_pages
def club(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = current_player(request)
    found = visible_club(slug, viewer)
    context = _context(found, viewer) | {"members": found.members()[:SHOWN]}
    if context["is_admin"]:
        context["requests"] = Paginator(found.waiting(), SHOWN).page(1)
        context["invitation_url"] = request.build_absolute_uri(found.invitation_path)
    if viewer and context["role"] == Role.OWNER:
        context["heir"] = found.heir_of(viewer)
    return render(request, "clubs/club.html", context)


@never_cache
@require_safe
@refusals_as_error_pages
def invitation(request: HttpRequest, slug: str, invitation: str) -> HttpResponse:
    """Opening the link joins nobody: previews in chat programs open it too."""
    viewer = current_player(request)
    found = visible_club(slug, viewer, invitation)
    if found.has_member(viewer) or not found.is_opened_by(invitation):
        return redirect(found)
    context = _context(found, viewer) | {"invitation": invitation}
    return render(request, "clubs/invitation.html", context)


@never_cache
@require_safe
@refusals_as_error_pages
def people(request: HttpRequest, slug: str, tab: str) -> HttpResponse:
    viewer, query = current_player(request), validated(SearchQuery, request.GET)
    found = visible_club(slug, viewer)
    if tab != "members":
        require_admin(found, viewer)
    rows: Any = {"members": found.members, "requests": found.waiting, "removed": found.removed}[tab]
    context = _context(found, viewer) | {
        "tab": tab,
        "search": query["q"],
        "page": Paginator(
            rows().filter(player__name_key__contains=name_key(query["q"])), PEOPLE_A_PAGE
        ).get_page(query["page"]),
    }
    return render(request, "clubs/people.html", context)


@never_cache
@require_safe
@refusals_as_error_pages
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = current_player(request)
    require_admin(found := visible_club(slug, viewer), viewer)
    return render(request, "clubs/settings.html", _context(found, viewer) | _LENGTHS)


def _context(club: Club, viewer: User | None) -> dict[str, Any]:
    role = club.role_of(viewer)
    refusal = why_not_welcome(club, viewer) if viewer and not role else None
    return {
        "player": viewer,
        "club": club,
        "role": role,
        "is_admin": role in (Role.OWNER, Role.ADMIN),
        "requested": not role and club.is_asked_by(viewer),
        "refusal": refusal and refusal.detail,
    }


def _own_clubs(player: User) -> list[dict[str, Any]]:
    """With the player's role in each, and how many wait for them to answer."""
    roles = {pk: Role(role) for pk, role in player.memberships.values_list("club", "role")}
    run = {pk for pk, role in roles.items() if role != Role.MEMBER}
    return [
        {"club": each, "role": roles.get(each.pk), "waiting": each.pk in run and each.waiting()}
        for each in (*clubs_of(player, player), *clubs_asked_by(player))
    ]
