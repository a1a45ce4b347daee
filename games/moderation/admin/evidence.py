"""All that the review page shows about its target. Each part is read when the page asks."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet

from accounts.models import User
from games.leaderboards.statistics import Statistics
from games.moderation.admin.timing import TimingChart, timing_chart
from games.moderation.models import Case, Decision, Report
from games.moderation.models.cases import CaseQuerySet
from games.moderation.targets import Target
from games.races.models import ChatMessage, Race, Rating
from games.records.competitions import may_see
from games.records.models import Game, GameQuerySet, Status
from games.records.payloads import record_json

RECENT = 10
MAX_REPORTS = 100
MESSAGES_AROUND = 6


@dataclass
class Evidence:
    moderator: User
    target: Target
    asked_case: Case | None

    @property
    def player(self) -> User:
        return self.target.player

    @property
    def title(self) -> str:
        if self.target.thing == self.player:
            return self.player.name
        if self.target.message:
            return f"A message from {self.player.name}"
        return self.target.title

    @property
    def kind(self) -> str:
        return (
            "case"
            if self.target.thing == self.player
            else str(self.target.thing._meta.verbose_name)
        )

    def reports(self) -> QuerySet[Report]:
        reports = Report.objects.filter(case=self.case).select_related("reporter")
        return reports.order_by(F("closed_at").desc(nulls_first=True), "pk")[:MAX_REPORTS]

    @cached_property
    def case(self) -> Case | None:
        return self._cases.filter(pk=self.asked_case.pk).first() if self.asked_case else None

    @cached_property
    def next_case(self) -> Case | None:
        """The next oldest, and round again after the newest."""
        waiting = self._cases.waiting().order_by("pk")
        if self.case is None:
            return None
        return (
            waiting.filter(pk__gt=self.case.pk).first() or waiting.exclude(pk=self.case.pk).first()
        )

    @cached_property
    def game(self) -> Game | None:
        """The game in question, or else the player's latest."""
        if self.target.game or self.target.race or self.target.named:
            return self.target.game
        return self._ended_games.first()

    @cached_property
    def record(self) -> dict[str, Any] | None:
        """Staff compete too: a private game opens only to one who has had their own go at it."""
        game = self.game
        if game is None or game.status == Status.PLAYING:
            return None
        had_their_go = self.moderator.games.filter(event=game.event, deal=game.deal)
        if may_see(game, self.moderator) or (
            game.event and had_their_go.exclude(status=Status.PLAYING).exists()
        ):
            return record_json(game, self.moderator)
        return None

    @cached_property
    def chart(self) -> TimingChart | None:
        return timing_chart(self.game.entries()) if self.game else None

    @cached_property
    def race(self) -> Race | None:
        if self.target.message:
            return self.target.message.race
        return (
            self.target.race or Race.objects.filter(entrants__game=self.target.game or "").first()
        )

    @cached_property
    def chat(self) -> list[ChatMessage]:
        """What was said around the message, or in the race, or else by the player."""
        said = ChatMessage.objects.select_related("author").order_by("-pk")
        if message := self.target.message:
            room = said.filter(room=message.room)
            after = room.filter(pk__gt=message.pk).reverse()[:MESSAGES_AROUND]
            return [*list(room.filter(pk__lte=message.pk)[: MESSAGES_AROUND + 1])[::-1], *after]
        if self.target.game or self.target.named:
            return []
        said = said.filter(race=self.race) if self.race else said.filter(author=self.player)
        return list(said[:RECENT])[::-1]

    def statistics(self) -> Statistics:
        return Statistics(self.player)

    def rating(self) -> Rating | None:
        return Rating.objects.filter(player=self.player, races__gt=0).first()

    def recent_games(self) -> QuerySet[Game]:
        return self._ended_games.defer("log", "done", "undone")[:RECENT]

    def other_cases(self) -> QuerySet[Case]:
        cases = self._cases.filter(player=self.player).with_details().order_by("-pk")
        return (cases.exclude(pk=self.case.pk) if self.case else cases)[:RECENT]

    def decisions(self) -> QuerySet[Decision]:
        return Decision.objects.filter(player=self.player).with_details()[:RECENT]

    @property
    def _cases(self) -> CaseQuerySet:
        return Case.objects.visible_to(self.moderator)

    @property
    def _ended_games(self) -> GameQuerySet:
        played = Game.objects.filter(player=self.player, version__gt=0)
        return played.exclude(status=Status.PLAYING).order_by("-started_at")
