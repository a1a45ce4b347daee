"""Two devices do what pages do, in any order, while a moderator acts and time passes."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import time_machine
from django.db import transaction
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from accounts.models import User
from common.errors import RefusedError
from games.leaderboards.models import Win
from games.races.models import Race
from games.races.services import starting
from games.races.services.deadlines import meet_race_deadlines
from games.records.models import Game
from games.tournaments import daily
from tests.moderation.support import act
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, make_user
from tests.support.rebuilding import assert_equal_to_a_rebuild

DAILY, RACED = 617, 738291
devices, members = st.sampled_from([1, 0]), st.sampled_from(["alice", "bob"])
deals, lengths = st.sampled_from([1, 2, "daily"]), st.sampled_from([2, 0, None])
"""None is all the way to the win."""
reached = Counter()


class Site(RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        self.clock, self.savepoint = clock, transaction.savepoint()
        clock.move_to(datetime(2027, 3, 10, 1, tzinfo=UTC))
        self.root = make_user("root", is_staff=True, is_superuser=True)
        self.devices = [client_for(make_user("alice")), client_for()]
        make_user("bob")
        self.tabs = [[], []]
        """The games that each device has open, whoever it is by now."""
        self.given_up = set()

    def teardown(self):
        try:
            assert_equal_to_a_rebuild()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def post(self, device, path, **body):
        self.clock.shift(1)
        answer = self.devices[device].post(f"/api/v1/{path}", body)
        assert answer.status_code < 500
        return answer.json()

    @initialize(openings=st.tuples(*[st.tuples(deals, lengths)] * 2))
    def begin(self, openings):
        for device, (deal, moves) in enumerate(openings):
            self.deal(device, deal, agrees=False, moves=moves)

    @rule(device=devices, deal=deals, agrees=st.booleans(), moves=lengths)
    def deal(self, device, deal, agrees, moves):
        path, body = ("daily/", {}) if deal == "daily" else ("games/", {"deal": deal})
        answer = self.post(device, path, **body, give_up=[])
        if answer.get("code") == "game_in_progress" and agrees:
            self.given_up.add(answer["game"]["id"])
            answer = self.post(device, path, **body, give_up=[answer["game"]["id"]])
            reached["a game given up"] += 1
        if "id" in answer:
            self.tabs[device].append(answer["id"])
            self.play(device, 1, moves)

    @rule(device=devices, tab=st.integers(1, 3), moves=st.sampled_from([2, None]))
    def play(self, device, tab, moves):
        for game in Game.objects.filter(pk__in=self.tabs[device][-tab:][:1]):
            if line := WINNING_LINES[game.deal][game.version :][:moves]:
                self.post(device, f"games/{game.id}/moves/", version=game.version, moves=line)

    @rule(device=devices, name=members)
    def sign_in(self, device, name):
        user = User.objects.get(username=name)
        ranked = Win.objects.filter(player=user).values_list("game", "daily", "first_attempt")
        before = set(ranked)
        if user.is_active:
            self.devices[device].force_login(user)
        assert before <= set(ranked.all())
        reached["a game set aside"] += Game.objects.filter(set_aside=True).exists()

    @rule(device=devices, deal=deals, moves=lengths, then=st.sampled_from(["alice", "bob", None]))
    def play_as_a_new_guest(self, device, deal, moves, then):
        self.devices[device].logout()
        self.deal(device, deal, agrees=False, moves=moves)
        if then:
            self.sign_in(device, then)

    @rule(host=devices, winners=st.lists(devices, unique=True))
    def race(self, host, winners):
        if code := self.post(host, "races/", time_limit_s=600).get("code"):
            for action in ("join", "ready"):
                self.post(1 - host, f"races/{code}/{action}/")
            self.post(host, f"races/{code}/start/")
            self.clock.shift(5)
            for device in (0, 1):
                if game := self.devices[device].get(f"/api/v1/races/{code}/").json().get("game"):
                    self.tabs[device].append(game)
                    self.play(device, 1, None if device in winners else 2)
        reached["a rated race"] += Race.objects.exclude(rated_at=None).exists()

    @rule(minutes=st.sampled_from([2, 11]))
    def wait(self, minutes):
        self.clock.shift(timedelta(minutes=minutes))
        meet_race_deadlines()

    @rule(name=members, action=st.sampled_from(["ban", "suspend", "reinstate", "bar", "unbar"]))
    def sanction(self, name, action):
        player = User.objects.get(username=name)
        if action in ("ban", "suspend"):  # It says that it takes them out of their races.
            self.given_up |= set(player.games.filter(kind="race").values_list("pk", flat=True))
        with suppress(RefusedError):
            act(self.root, action, player, length=timedelta(minutes=5))

    @rule(nth=st.integers(0, 3))
    def void_or_restore(self, nth):
        for game in Game.objects.filter(status="won").order_by("-ended_at")[nth : nth + 1]:
            act(self.root, "restore" if game.standing == "voided" else "void", game)
            reached["a void"] += 1

    @invariant()
    def no_game_is_lost_unasked(self):
        for game in Game.objects.filter(status="abandoned").exclude(pk__in=self.given_up):
            ran_out = game.closes_at is not None and game.closes_at <= timezone.now()
            assert ran_out or (game.version == 0 and game.kind == "solo"), vars(game)


def test_no_game_is_lost_unasked_and_the_boards_equal_a_rebuild(db, monkeypatch):
    monkeypatch.setattr(daily, "pick_winnable_deal", lambda: DAILY)
    monkeypatch.setattr(starting, "pick_winnable_deal", lambda: RACED)
    with time_machine.travel(timezone.now()) as clock:
        run_state_machine_as_test(
            lambda: Site(clock), settings=settings(max_examples=30, stateful_step_count=25)
        )
    assert len(+reached) == 4, reached
