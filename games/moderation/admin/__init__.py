"""The moderators' pages."""

from django.contrib import admin

from games.moderation.admin import cases, games, log, names, users

__all__ = ["cases", "games", "log", "names", "users"]

admin.site.site_header = admin.site.site_title = "FreeCell admin"
admin.site.index_title = "Overview"
admin.site.index_template = "admin/overview.html"
