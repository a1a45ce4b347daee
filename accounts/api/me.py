from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller
from accounts.players import player_or_new_guest
from accounts.serializers import MeSerializer


@extend_schema(responses=MeSerializer)
@api_view(["GET"])
def me(request: Request) -> Response:
    """Who the caller is. Also sets the CSRF cookie that writes need."""
    get_token(request._request)
    if player := caller(request):
        return Response(player.as_json())
    return Response({"username": None, "name": None, "guest": False})


@extend_schema(request=None, responses=MeSerializer)
@api_view(["POST"])
def guest(request: Request) -> Response:
    """Make a visitor a guest. Anyone else stays who they are."""
    return Response(player_or_new_guest(request._request).as_json())
