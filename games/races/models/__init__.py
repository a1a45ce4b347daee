from games.races.models.entrants import BotStrength, Entrant
from games.races.models.races import Phase, Race, Visibility
from games.races.models.ratings import Rating
from games.races.models.social import ChatMessage, Invitation

__all__ = [
    "BotStrength",
    "ChatMessage",
    "Entrant",
    "Invitation",
    "Phase",
    "Race",
    "Rating",
    "Visibility",
]
