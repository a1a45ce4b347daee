"""The moderators' and the operator's pages."""

from games.moderation.admin import cases, lists, site, users

__all__ = ["cases", "lists", "site", "users"]
