from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller, calling_member, organising, starting_nothing
from accounts.friends import player_named
from accounts.models import User
from accounts.tokens import not_for_tokens
from common.api import validated
from games.clubs import members, services
from games.clubs.lookups import clubs_of, listed_clubs, require_admin, visible_club
from games.clubs.models import Club, Role
from games.clubs.serializers import (
    ClubChangeSerializer,
    ClubSerializer,
    ClubsSerializer,
    InvitationSerializer,
    ListedClubSerializer,
    MembersSerializer,
    NewClubSerializer,
    PageQuery,
    PeopleSerializer,
    RoleSerializer,
    SearchQuery,
)

PAGE_SIZE = 50


@extend_schema(methods=["GET"], parameters=[SearchQuery], responses=ClubsSerializer)
@extend_schema(methods=["POST"], request=NewClubSerializer, responses={201: ClubSerializer})
@organising
@api_view(["GET", "POST"])
def clubs(request: Request) -> Response:
    """GET lists the clubs that are not private, largest first. POST founds one."""
    if request.method == "POST":
        owner = calling_member(request)
        made = services.create_club(owner=owner, **validated(NewClubSerializer, request.data))
        return Response(_club_json(made, owner), status=201)
    viewer = caller(request)
    found = listed_clubs(viewer, validated(SearchQuery, request.query_params)["q"])
    mine = clubs_of(viewer, viewer) if viewer else []
    return Response(ClubsSerializer({"page": _page(request, found), "mine": mine}).data)


@extend_schema(request=ClubChangeSerializer, responses=ClubSerializer)
@organising
@api_view(["GET", "PATCH"])
def club(request: Request, slug: str) -> Response:
    """Admins change the name and description. Only the owner changes `joining`."""
    found = visible_club(slug, caller(request))
    if request.method == "PATCH":
        changes = validated(ClubChangeSerializer, request.data)
        services.edit_club(club=found, by=calling_member(request), **changes)
    return Response(_club_json(found, caller(request)))


@extend_schema(request=InvitationSerializer, responses=ClubSerializer)
@api_view(["POST"])
def join(request: Request, slug: str) -> Response:
    """Joins, or asks to: see `role` and `requested`. A private club needs its `invitation`."""
    player, asked = calling_member(request), validated(InvitationSerializer, request.data)
    found = visible_club(slug, player, **asked)
    members.join(club=found, player=player, **asked)
    return Response(_club_json(found, player))


@extend_schema(request=None, responses={204: None})
@starting_nothing
@api_view(["POST"])
def leave(request: Request, slug: str) -> Response:
    """Leaves, or withdraws a request. An owner's club passes on, or closes if it is empty."""
    player = calling_member(request)
    members.leave(club=visible_club(slug, player), player=player)
    return Response(status=204)


@extend_schema(request=None, responses={204: None})
@api_view(["POST"])
def close(request: Request, slug: str) -> Response:
    """The owner closes the club for good."""
    services.close_as_owner(**_acting(request, slug))
    return Response(status=204)


@extend_schema(request=None, responses=ClubSerializer)
@organising
@api_view(["POST"])
def invitation(request: Request, slug: str) -> Response:
    """Makes a new invitation. The old one stops working."""
    acting = _acting(request, slug)
    services.renew_invitation(**acting)
    return Response(_club_json(acting["club"], acting["by"]))


@extend_schema(parameters=[PageQuery], responses=MembersSerializer)
@api_view(["GET"])
def member_list(request: Request, slug: str) -> Response:
    """The owner, the admins, and then the others in the order in which they joined."""
    rows = visible_club(slug, caller(request)).members()
    return Response(MembersSerializer({"page": _page(request, rows)}).data)


@extend_schema(request=RoleSerializer, responses={204: None})
@organising
@api_view(["PATCH", "DELETE"])
def member(request: Request, slug: str, name: str) -> Response:
    """PATCH sets a role; `owner` hands the club over. DELETE removes, and keeps out."""
    acting = _acting(request, slug) | {"player": player_named(name)}
    if request.method == "PATCH":
        role = validated(RoleSerializer, request.data)["role"]
        if request.auth and role == Role.OWNER:  # Revoking the token would not bring the club back.
            raise not_for_tokens()
        members.set_role(**acting, role=role)
    else:
        members.remove(**acting)
    return Response(status=204)


@extend_schema(parameters=[PageQuery], responses=PeopleSerializer)
@api_view(["GET"])
def request_list(request: Request, slug: str) -> Response:
    """Who is asking to join, oldest first. For admins."""
    rows = _acting(request, slug)["club"].waiting()
    return Response(PeopleSerializer({"page": _page(request, rows)}).data)


@extend_schema(request=None, responses={204: None})
@organising
@api_view(["POST", "DELETE"])
def join_request(request: Request, slug: str, name: str) -> Response:
    """POST accepts a request to join, and DELETE declines it."""
    answer = members.accept if request.method == "POST" else members.decline
    answer(**_acting(request, slug), player=player_named(name))
    return Response(status=204)


@extend_schema(parameters=[PageQuery], responses=PeopleSerializer)
@api_view(["GET"])
def removal_list(request: Request, slug: str) -> Response:
    """Who is kept out, latest first. For admins."""
    rows = _acting(request, slug)["club"].removed()
    return Response(PeopleSerializer({"page": _page(request, rows)}).data)


@extend_schema(responses={204: None})
@organising
@api_view(["DELETE"])
def removal(request: Request, slug: str, name: str) -> Response:
    """Lets a removed player join again."""
    members.let_back(**_acting(request, slug), player=player_named(name))
    return Response(status=204)


def _acting(request: Request, slug: str) -> dict[str, Any]:
    by = calling_member(request)
    require_admin(found := visible_club(slug, by), by)
    return {"club": found, "by": by}


def _page(request: Request, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, PAGE_SIZE).get_page(validated(PageQuery, request.query_params)["page"])


def _club_json(club: Club, viewer: User | None) -> dict[str, Any]:
    owner = club.admins().first()
    return {
        **ListedClubSerializer(club).data,
        "owner": owner and owner.as_json(),
        "role": club.role_of(viewer),
        "requested": club.is_asked_by(viewer),
        "invitation": club.invitation if club.is_run_by(viewer) else None,
    }
