from typing import Any

from rest_framework import serializers

from accounts.serializers import PlayerSerializer
from games.clubs.models import MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH, Joining, Role

_NAME = f"Up to {MAX_NAME_LENGTH} characters."


class NewClubSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text=_NAME)
    description = serializers.CharField(
        required=False, allow_blank=True, help_text=f"Up to {MAX_DESCRIPTION_LENGTH} characters."
    )
    joining = serializers.ChoiceField(
        Joining.values, required=False, help_text="A club that is joined by `invite` is private."
    )


class ClubChangeSerializer(NewClubSerializer):
    name = serializers.CharField(required=False, help_text=_NAME)


class InvitationSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField(
        default="", allow_blank=True, help_text="The last part of the club's invitation link."
    )


class RoleSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Role.values)


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, default=1, help_text="Past the end, the last.")


class SearchQuery(PageQuery):
    q = serializers.CharField(default="", allow_blank=True, max_length=MAX_NAME_LENGTH)


class ClubNameSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()


class ListedClubSerializer(ClubNameSerializer):
    description = serializers.CharField()
    joining = serializers.ChoiceField(Joining.values)
    members = serializers.IntegerField(source="size")
    created_at = serializers.DateTimeField()


class ClubSerializer(ListedClubSerializer):
    owner = PlayerSerializer()
    role = serializers.ChoiceField(Role.values, allow_null=True, help_text="The caller's.")
    requested = serializers.BooleanField(help_text="Whether the caller is asking to join.")
    invitation = serializers.CharField(allow_null=True, help_text="For its owner and admins.")


class PersonSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="player.username")
    since = serializers.DateTimeField(source="created_at")


class MemberSerializer(PersonSerializer):
    since = serializers.DateTimeField(source="joined_at")
    role = serializers.ChoiceField(Role.values)


class PagedSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(source="page.number")
    has_next = serializers.BooleanField(source="page.has_next")


class ClubsSerializer(PagedSerializer):
    results = ListedClubSerializer(source="page", many=True)
    mine = ListedClubSerializer(many=True, help_text="The caller's, private ones included.")


class MembersSerializer(PagedSerializer):
    results = MemberSerializer(source="page", many=True)


class PeopleSerializer(PagedSerializer):
    results = PersonSerializer(source="page", many=True)
