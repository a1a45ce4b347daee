from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import calling_member, starting_nothing
from accounts.models import Scope, Token
from accounts.tokens import create_token, not_for_tokens, revoke_token
from common.api import validated


class TokenSerializer(serializers.ModelSerializer[Token]):
    scopes = serializers.ListField(
        child=serializers.ChoiceField(Scope.values), min_length=1, max_length=10
    )

    class Meta:
        model = Token
        fields = ["id", "name", "scopes", "created_at", "last_used_at"]
        read_only_fields = ["last_used_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="The secret. It is shown only once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class TokensSerializer(serializers.Serializer[Any]):
    results = TokenSerializer(many=True)


@extend_schema(methods=["GET"], responses=TokensSerializer, auth=[{"cookieAuth": []}])  # type: ignore[list-item]
@extend_schema(methods=["POST"], request=TokenSerializer, responses={201: NewTokenSerializer})
@api_view(["GET", "POST"])
def tokens(request: Request) -> Response:
    """The caller's tokens for programs. A token cannot list, make or revoke tokens."""
    owner = calling_member(request)
    if request.auth:
        raise not_for_tokens()
    if request.method != "POST":
        return Response({"results": TokenSerializer(owner.tokens.all(), many=True).data})
    made, secret = create_token(owner=owner, **validated(TokenSerializer, request.data))
    answer = {**TokenSerializer(made).data, "token": secret}
    return Response(answer, status=201, headers={"Cache-Control": "no-store"})


@extend_schema(responses={204: None})
@starting_nothing
@api_view(["DELETE"])
def token(request: Request, token_id: int) -> Response:
    """Revokes it, and closes its sockets."""
    revoke_token(owner=calling_member(request), token_id=token_id)
    return Response(status=204)
