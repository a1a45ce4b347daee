"""The moderators' pages."""

from games.moderation.admin import cases, lists, users

__all__ = ["cases", "lists", "users"]
