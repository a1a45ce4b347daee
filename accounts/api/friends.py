from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import friends, names
from accounts.api.access import calling_member, calling_player, starting_nothing
from accounts.friends import Relation
from accounts.limits import Limit
from accounts.models import User
from accounts.presence import online_among
from accounts.serializers import PlayerSerializer
from common.api import validated

SEARCHES = Limit("searches", "120/minute", gettext_lazy("Too many searches."))
SEARCH_RESULTS = 10


class AcquaintanceSerializer(PlayerSerializer):
    relation = serializers.ChoiceField([relation.value for relation in Relation])
    online = serializers.BooleanField(allow_null=True, help_text="Known for friends only.")


class AcquaintancesSerializer(serializers.Serializer[Any]):
    results = AcquaintanceSerializer(many=True)


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=names.MAX_LENGTH, help_text="The start of a name.")


@extend_schema(operation_id="friends_list", responses=AcquaintancesSerializer)
@api_view(["GET"])
def acquaintances(request: Request) -> Response:
    """The caller's friends, requests both ways, and blocked players. A guest has only blocks."""
    user = calling_player(request)
    others = User.objects.filter(pk__in=friends.relations(user), is_active=True)
    return Response({"results": describe(user, others.order_by("name_key"))})


@extend_schema(parameters=[SearchSerializer], responses=AcquaintancesSerializer)
@api_view(["GET"])
def search(request: Request) -> Response:
    """Signed-up players whose name starts like this."""
    user = calling_member(request)
    SEARCHES.hit(user.pk)
    start = names.name_key(validated(SearchSerializer, request.query_params)["q"])
    found = User.objects.filter(name_key__startswith=start, is_active=True, is_guest=False)
    found = found.exclude(pk=user.pk).order_by("name_key")[:SEARCH_RESULTS]
    return Response({"results": describe(user, found)})


@extend_schema(request=None, responses={200: AcquaintanceSerializer})
@api_view(["GET", "POST", "DELETE"])
def friend(request: Request, name: str) -> Response:
    """POST asks, or accepts a request. DELETE removes a friend, declines or withdraws."""
    user, other = calling_member(request), friends.player_named(name)
    if request.method == "POST":
        friends.befriend(user=user, other=other)
    elif request.method == "DELETE":
        friends.unfriend(user=user, other=other)
    return Response(describe(user, [other])[0])


@extend_schema(request=None, responses={200: AcquaintanceSerializer})
@starting_nothing
@api_view(["POST", "DELETE"])
def block(request: Request, name: str) -> Response:
    """A blocked player cannot invite the caller, enter their room or reach them in chat."""
    user, other = calling_player(request), friends.player_named(name)
    change = friends.block if request.method == "POST" else friends.unblock
    change(user=user, other=other)
    return Response(describe(user, [other])[0])


def describe(user: User, others: Iterable[User]) -> list[dict[str, Any]]:
    relations = friends.relations(user)
    friend_ids = {pk for pk, relation in relations.items() if relation is Relation.FRIEND}
    online = online_among(friend_ids)
    return [
        {
            **other.as_json(),
            "relation": relations.get(other.pk, Relation.NONE),
            "online": other.pk in online if other.pk in friend_ids else None,
        }
        for other in others
    ]
