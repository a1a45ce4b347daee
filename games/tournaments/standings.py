"""A tournament's table as it stands. It reads entries, and never the games behind them."""

import csv
import io
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F

from accounts.models import User
from games.records.models import Status
from games.tournaments import scoring
from games.tournaments.models import Entry, Tournament
from games.tournaments.models.entries import Outcome

PAGE_SIZE = 50

Row = dict[str, Any]

_TOTALS = ("won", "time_ms", "points", "out_after", "last_place")
_PLAYER = ("username", "nickname", "is_guest", "deleted_at")


@dataclass
class Standings:
    tournament: Tournament

    @cached_property
    def ranks(self) -> dict[int, int]:
        """By player, in order. Those who are level come in the order in which they joined."""
        entries = self.tournament.entries.listed().order_by("pk")
        totals = entries.values_list("player", *_TOTALS)
        ranks = scoring.ranks({player: scoring.merit(*figures) for player, *figures in totals})
        return dict(sorted(ranks.items(), key=lambda item: item[1]))

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.ranks) // PAGE_SIZE))

    def players_on(self, page: int | None) -> list[int]:
        """Everyone, without a page."""
        players = list(self.ranks)
        return players[(page - 1) * PAGE_SIZE : page * PAGE_SIZE] if page else players

    def rows(self, players: Collection[int], *, with_results: bool = False) -> dict[int, Row]:
        """By player, as each sees their own. One who is not listed has a row with no rank."""
        entries = self.tournament.entries.filter(player__in=players).values(
            *("player", "won", "time_ms", "points", "played", "out_after", "left", "removed"),
            *("game", "game__status", "game__home", "game__time_ms"),
            *(["stored_results"] if with_results else []),
            **{name: F(f"player__{name}") for name in _PLAYER},
        )
        return {entry["player"]: self._row(entry) for entry in entries}

    def csv_lines(self) -> Iterator[str]:
        """Times are in milliseconds. A name starts with a letter or a digit, so is no formula."""
        tournament, text = self.tournament, io.StringIO()
        orders = range(1, tournament.deal_count + 1)
        columns = ("outcome", "time_ms", "moves", *(["points"] if tournament.is_rounds else []))
        totals = ("rank", "username", "name", "won", "time_ms", "points")
        writer = csv.writer(text)
        writer.writerow([*totals, *(f"deal_{n}_{name}" for n in orders for name in columns)])
        for row in in_order(self.rows(self.ranks, with_results=True), list(self.ranks)):
            cells = ((result or {}).get(name) for result in row["results"] for name in columns)
            writer.writerow([*(row[name] for name in totals), *cells])
        yield text.getvalue()

    def _row(self, entry: dict[str, Any]) -> Row:
        latest = {name: entry[f"game__{name}"] for name in ("status", "home", "time_ms")}
        row = {
            "rank": self.ranks.get(entry["player"]),
            **User(**{name: entry[name] for name in _PLAYER}).as_json(),
            **{name: entry[name] for name in ("won", "time_ms", "points", "played", "out_after")},
            "latest": latest if entry["game"] else None,
            **{name: entry[name] for name in ("left", "removed", "game")},
        }
        if "stored_results" in entry:
            results = Entry(stored_results=entry["stored_results"]).results
            orders = range(1, self.tournament.deal_count + 1)
            row["results"] = [results.get(order) and results[order]._asdict() for order in orders]
            for result in filter(None, row["results"]):
                if not self.tournament.is_over or result["outcome"] == Outcome.UNPLAYED:
                    result["game"] = None
        return row


def in_order(rows: dict[int, Row], players: list[int]) -> list[Row]:
    """As others see them, without the id of a player's latest game."""
    shown = (rows[player] for player in players if player in rows)
    return [{name: value for name, value in row.items() if name != "game"} for row in shown]


def is_at_the_table(row: Row | None) -> bool:
    return bool(row and row["latest"] and row["latest"]["status"] == Status.PLAYING)
