from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller
from common.api import validated
from games.races.access import visible_race
from games.races.api.shapes import ChatMessageSerializer, ChatSerializer
from games.races.api.shared import acting_in
from games.races.services.chat import history, message_json, say


@extend_schema(methods=["GET"], responses=ChatSerializer)
@extend_schema(
    methods=["POST"], request=ChatMessageSerializer, responses={201: ChatMessageSerializer}
)
@api_view(["GET", "POST"])
def chat(request: Request, code: str) -> Response:
    """The room's last 100 messages; or say something, as one line of plain text."""
    if request.method == "POST":
        race, player = acting_in(request, code)
        message = say(race=race, player=player, **validated(ChatMessageSerializer, request.data))
        return Response(message_json(message), status=201)
    messages = history(visible_race(code, caller(request)), caller(request))
    return Response({"results": [message_json(message) for message in messages]})
