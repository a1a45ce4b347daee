"""The OpenAPI description, with the one error shape added to every route."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable: programs may branch on it.")
    detail = serializers.CharField(help_text="A sentence to show the player.")


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        """`players/` and `players/{name}/` would otherwise share one."""
        last = self.path.rstrip("/").rpartition("/")[2]
        by = f"_by_{last.strip('{}')}" if last.startswith("{") else ""
        return super().get_operation_id() + by

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            error = self.resolve_serializer(ErrorSerializer(), "response")
            operation["responses"]["4XX"] = {
                "description": (
                    "400 malformed, 403 or 404 not yours, 409 stale or wrong phase, "
                    "422 against the rules, 429 too fast."
                ),
                "content": {"application/json": {"schema": error.ref}},
            }
        return operation
