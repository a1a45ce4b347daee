from typing import Any

from rest_framework import serializers

from accounts.models import User


class PlayerSerializer(serializers.Serializer[User]):
    username = serializers.CharField()
    name = serializers.CharField(help_text="What to show: a guest's nickname, or the username.")
    guest = serializers.BooleanField(source="is_guest")


# Making a serializer costs more than using one, and this use leaves nothing in it.
_player_writer = PlayerSerializer()


def player_json(player: User) -> dict[str, Any]:
    return _player_writer.to_representation(player)


class MeSerializer(serializers.Serializer[User]):
    username = serializers.CharField(allow_null=True, help_text="Null for a visitor.")
    name = serializers.CharField(allow_null=True)
    guest = serializers.BooleanField(
        help_text="True for a guest, who has played but not signed up."
    )
