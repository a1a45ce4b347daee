from django.contrib import admin

from games.moderation.models import BlockedName


@admin.register(BlockedName)
class BlockedNameAdmin(admin.ModelAdmin[BlockedName]):
    list_display = ["text", "match", "note"]
    list_filter = ["match"]
    search_fields = ["text", "note"]
