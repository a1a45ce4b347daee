"""How a player likes the site to look and behave. They follow the account."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller, calling_player, starting_nothing
from accounts.language import remember_in_the_browser
from common.api import validated


class PreferencesSerializer(serializers.Serializer[Any]):
    """Only what the player has chosen is stored; the page knows the defaults."""

    language = serializers.ChoiceField(
        settings.LANGUAGES, required=False, help_text="Unset, Accept-Language decides."
    )
    theme = serializers.ChoiceField(["system", "light", "dark"], required=False)
    felt = serializers.ChoiceField(["green", "blue", "wine", "slate"], required=False)
    colour_blind = serializers.BooleanField(required=False)
    large_print = serializers.BooleanField(required=False)
    left_handed = serializers.BooleanField(required=False)
    tap = serializers.ChoiceField(
        ["move", "pick"], required=False, help_text="Whether a tap moves a card or picks it up."
    )
    animation = serializers.ChoiceField(["normal", "fast", "off"], required=False)
    sound = serializers.BooleanField(required=False)
    autoplay = serializers.BooleanField(required=False, help_text="For new solo games.")
    in_order = serializers.BooleanField(
        required=False, help_text="Next deal is the next classic one that is not won yet."
    )
    highlight_needed = serializers.BooleanField(
        required=False, help_text="Light the next cards needed at home."
    )


@extend_schema(request=PreferencesSerializer, responses=PreferencesSerializer)
@starting_nothing
@api_view(["GET", "PATCH"])
def preferences(request: Request) -> Response:
    """The caller's preferences. PATCH changes those that it names."""
    if request.method != "PATCH":
        player = caller(request)
        return Response(player.preferences if player else {})
    chooser, changes = calling_player(request), validated(PreferencesSerializer, request.data)
    chooser.preferences |= changes
    chooser.save(update_fields=["preferences"])
    response = Response(chooser.preferences)
    if "language" in changes:
        remember_in_the_browser(response, changes["language"])
    return response
