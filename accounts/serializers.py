from rest_framework import serializers

from accounts.models import User


class PlayerSerializer(serializers.Serializer[User]):
    username = serializers.CharField()
    name = serializers.CharField(help_text="What to show: a guest's nickname, or the username.")
    guest = serializers.BooleanField(source="is_guest")
    deleted = serializers.BooleanField(
        required=False, help_text="Only for a deleted account, where `name` is a stand-in."
    )


class MeSerializer(serializers.Serializer[User]):
    username = serializers.CharField(allow_null=True, help_text="Null for a visitor.")
    name = serializers.CharField(allow_null=True)
    guest = serializers.BooleanField(
        help_text="True for a guest, who has played but not signed up."
    )
