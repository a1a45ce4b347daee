from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import calling_player, starting_nothing
from accounts.friends import player_named
from accounts.limits import Limit, address_of
from accounts.models import User
from common.api import validated
from common.errors import NotFoundError
from games.clubs.lookups import visible_club
from games.moderation.models import Category
from games.moderation.models.cases import MAX_REPORT_LENGTH, NAMED_FIELDS, Named
from games.moderation.services.reporting import report
from games.moderation.targets import Target
from games.races.lookups import require_welcome
from games.races.models import ChatMessage
from games.records.lookups import no_such_game
from games.records.models import Game
from games.tournaments.lookups import visible_series, visible_tournament

# A guest costs nothing to make, so a limit for each player is not enough.
REPORTS_AN_ADDRESS = Limit(
    "reports from this address", "100/hour", gettext_lazy("Too many reports from this address.")
)

_SUBJECTS = ("player", "game", "message", *NAMED_FIELDS)


class ReportSerializer(serializers.Serializer[Any]):
    """Name exactly one thing to report."""

    player = serializers.CharField(required=False, max_length=150, help_text="A username.")
    game = serializers.CharField(required=False, max_length=32, help_text="A game's id.")
    message = serializers.IntegerField(required=False, min_value=1, help_text="A message's id.")
    club = serializers.CharField(required=False, max_length=50, help_text="A club's slug.")
    tournament = serializers.CharField(required=False, max_length=32, help_text="Its code.")
    series = serializers.CharField(required=False, max_length=32, help_text="Its code.")
    category = serializers.ChoiceField(Category.choices)
    text = serializers.CharField(default="", allow_blank=True, max_length=MAX_REPORT_LENGTH)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs.keys() & set(_SUBJECTS)) != 1:
            detail = _("Name exactly one of %(fields)s.") % {"fields": ", ".join(_SUBJECTS)}
            raise serializers.ValidationError(detail)
        return attrs


class ReceiptSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()


@extend_schema(request=ReportSerializer, responses={201: ReceiptSerializer})
@starting_nothing
@api_view(["POST"])
def reports(request: Request) -> Response:
    """Report a player, or something of theirs. Repeating a category adds to its report."""
    reporter = calling_player(request)
    REPORTS_AN_ADDRESS.hit(address_of(request._request))
    asked = validated(ReportSerializer, request.data)
    made = report(
        reporter=reporter,
        target=Target.of(_reported(asked, reporter)),
        category=Category(asked["category"]),
        text=asked["text"],
    )
    return Response({"id": made.pk}, status=201)


def _reported(asked: dict[str, Any], reporter: User) -> User | Game | ChatMessage | Named:
    if "player" in asked:
        return player_named(asked["player"])
    if "club" in asked:
        return visible_club(asked["club"], reporter)
    if "tournament" in asked:
        return visible_tournament(asked["tournament"], reporter)
    if "series" in asked:
        return visible_series(asked["series"], reporter)
    if "game" in asked:
        # A game that is still private can be reported too: today's daily board lists such games.
        if game := Game.objects.filter(pk=asked["game"]).first():
            return game
        raise no_such_game()
    if message := ChatMessage.objects.filter(pk=asked["message"]).first():
        require_welcome(message.race, reporter)
        return message
    raise NotFoundError("no_such_message", _("There is no such message."))
