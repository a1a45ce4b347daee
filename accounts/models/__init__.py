from accounts.models.credentials import GrandfatheredAddress, Scope, Token
from accounts.models.friends import Block, Friendship
from accounts.models.presence import Presence
from accounts.models.users import User

__all__ = ["Block", "Friendship", "GrandfatheredAddress", "Presence", "Scope", "Token", "User"]
