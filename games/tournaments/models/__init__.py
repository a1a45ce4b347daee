from games.tournaments.models.daily import Daily
from games.tournaments.models.entries import Entry
from games.tournaments.models.series import Repeat, Series
from games.tournaments.models.terms import Format, Terms, Visibility
from games.tournaments.models.tournaments import Deal, Phase, Tournament

__all__ = [
    "Daily",
    "Deal",
    "Entry",
    "Format",
    "Phase",
    "Repeat",
    "Series",
    "Terms",
    "Tournament",
    "Visibility",
]
