"""What a rating means: players of known strength race, and the site's own code rates them.

    python -m benchmarks.ratings

The players are a model. No recorded play went into it. docs/racing.md has the figures, and the
exit status is 1 if a settled gap misses the win rate that Elo's scale promises.
"""

import math
import os
import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import NormalDist, fmean

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
django.setup()

# ruff: noqa: E402
from games.races.models.ratings import START_MU, START_SIGMA
from games.races.ratings import after_a_race

PLAYERS, RACES = 160, 200
SETTLED_AFTER = 50
SPREAD = 250
"""The standard deviation of the players' strengths."""
GAPS, GAP_WIDTH = (100, 200, 400), 50
TOLERANCE = 0.04


def elo_win_rate(gap: float) -> float:
    return 1 / (1 + 10 ** (-gap / 400))


LUCK = 200 / NormalDist().inv_cdf(elo_win_rate(200)) / math.sqrt(2)
"""How much one game differs from its player's strength, so that strengths are on Elo's scale."""


@dataclass(frozen=True)
class Site:
    name: str
    fields: Sequence[int]
    blunders: float = 0
    """The share of games that are thrown away, whatever their player's strength."""
    turnover: float = 0
    """After each race, the chance that a player leaves and a newcomer comes."""


SITES = [
    *(Site(f"{size} racers", [size]) for size in (2, 4, 8, 16)),
    Site("2 to 16", range(2, 17)),
    Site("2 to 16, 1 game in 10 thrown away", range(2, 17), blunders=0.1),
    Site("2 to 16, players stay 50 races", range(2, 17), turnover=0.02),
]


@dataclass
class Player:
    strength: float
    mu: float = START_MU
    sigma: float = START_SIGMA
    races: int = 0


@dataclass
class Findings:
    players: list[Player]
    errors: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    """Rating less strength, by the number of races run."""
    settled_moves: list[float] = field(default_factory=list)
    duels: dict[int, list[bool]] = field(default_factory=lambda: defaultdict(list))
    """Whether the higher rated of two settled players placed above the other, by their gap."""

    def error_after(self, races: int) -> float:
        return math.sqrt(fmean(error**2 for error in self.errors[races]))

    def win_rate(self, gap: int) -> float:
        return fmean(self.duels[gap])

    def note_duels(self, in_order: list[Player]) -> None:
        settled = [player for player in in_order if player.races >= SETTLED_AFTER]
        for above, below in combinations(settled, 2):
            gap = round(abs(above.mu - below.mu) / GAP_WIDTH) * GAP_WIDTH
            self.duels[gap].append(above.mu > below.mu)


def simulate(site: Site, players: int = PLAYERS, races: int = RACES) -> Findings:
    """In each round everyone races once, against others drawn by lot."""
    chance, strengths = random.Random(1), NormalDist(START_MU, SPREAD)
    found = Findings([Player(strengths.inv_cdf((n + 0.5) / players)) for n in range(players)])

    def performance(player: Player) -> float:
        thrown_away = chance.random() < site.blunders
        return -chance.random() if thrown_away else chance.gauss(player.strength, LUCK)

    for _ in range(races):
        waiting = chance.sample(found.players, players)
        while len(waiting) > 1:
            racers = [waiting.pop() for _ in range(min(chance.choice(site.fields), len(waiting)))]
            _rate(sorted(racers, key=performance, reverse=True), found)
        for seat, player in enumerate(found.players):
            if chance.random() < site.turnover:
                found.players[seat] = Player(player.strength)
    return found


def _rate(in_order: list[Player], found: Findings) -> None:
    found.note_duels(in_order)
    before = [(player.mu, player.sigma) for player in in_order]
    outcome = after_a_race(before, range(1, len(in_order) + 1))
    for player, (mu, sigma) in zip(in_order, outcome, strict=True):
        if player.races >= SETTLED_AFTER:
            found.settled_moves.append(abs(mu - player.mu))
        player.mu, player.sigma, player.races = mu, sigma, player.races + 1
        found.errors[player.races].append(mu - player.strength)


def main() -> int:
    print(f"{PLAYERS} players, {RACES} races each. Elo's win rates at gaps of {GAPS}:", end=" ")
    print(*(f"{elo_win_rate(gap):.0%}" for gap in GAPS))
    print(f"{'':34} {'Win rates':14} {'Error after 10, 30, 100':24} Move  Mean  Best")
    missed = False
    for site in SITES:
        found = simulate(site)
        ratings = [player.mu for player in found.players]
        print(
            f"{site.name:34}",
            " ".join(f"{found.win_rate(gap):.0%}" for gap in GAPS).ljust(14),
            " ".join(f"{found.error_after(races):4.0f}" for races in (10, 30, 100)).ljust(24),
            f"{fmean(found.settled_moves):4.1f} {fmean(ratings):5.0f} {max(ratings):5.0f}",
        )
        missed |= any(abs(found.win_rate(gap) - elo_win_rate(gap)) > TOLERANCE for gap in GAPS)
    print(f"The strongest player's strength is {max(p.strength for p in found.players):.0f}.")
    for size in (2, 4, 8, 16):
        (mu, _), *_ = after_a_race([(START_MU, START_SIGMA)] * size, range(1, size + 1))
        print(f"A first win among {size} newcomers gains {mu - START_MU:.0f}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
