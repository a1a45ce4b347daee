from games.moderation.models.cases import Case, Category, Flag, Report, Rule
from games.moderation.models.log import Action, Decision, Notice
from games.moderation.models.names import BlockedName, FormerName, Match

__all__ = [
    "Action",
    "BlockedName",
    "Case",
    "Category",
    "Decision",
    "Flag",
    "FormerName",
    "Match",
    "Notice",
    "Report",
    "Rule",
]
