"""Best of 3, 5 or 7: a chain of races whose score is derived from their places."""

from collections import Counter
from dataclasses import dataclass

from games.races.models import Entrant, Race


@dataclass(frozen=True)
class Score:
    wins: Counter[str]
    """By username."""
    names: dict[str, str]
    decided: bool

    @property
    def winners(self) -> list[str]:
        most = max(self.wins.values(), default=0)
        return [name for name, wins in self.wins.items() if self.decided and wins == most > 0]


def score_after(race: Race) -> Score:
    """The match up to and including this race. First place wins a deal."""
    entrants = Entrant.objects.filter(race__match=race.match, race__round__lte=race.round)
    wins: Counter[str] = Counter()
    names = {}
    for entrant in entrants.select_related("player", "ghost__player"):
        names[entrant.username] = entrant.name
        wins[entrant.username] += entrant.place == 1
    last_deal_played = race.round >= race.best_of and race.finished_at is not None
    majority = max(wins.values(), default=0) > race.best_of // 2
    return Score(wins, names, decided=majority or last_deal_played)
