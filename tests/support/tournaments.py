"""Tournaments, run through the API on deals whose winning lines are known."""

from datetime import timedelta

from django.utils import timezone

from games.records.models import Game
from games.records.services import ending
from games.tournaments.models import Series, Tournament
from games.tournaments.services import running
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play

DEALS = [1, 2, 5, 617, 738291]
OPEN = {"name": "Lunch arena", "format": "open", "deals": 2, "starts_in_s": 60, "duration_s": 3600}
ROUNDS = {**OPEN, "format": "rounds", "time_limit_s": 300, "break_s": 20}


def weekly(**terms):
    tomorrow = timezone.now().date() + timedelta(days=1)
    when = {"first_day": str(tomorrow), "local_time": "18:00", "zone": "UTC"}
    return {"repeat": "weekly", **when, **terms}


def answer_of(response, status=200):
    assert response.status_code == status, response.json()
    return response.json()


def refusal_of(response):
    return response.status_code, response.json().get("code")


def make_series(organiser, **terms):
    made = client_for(organiser).post("/api/v1/series/", {**OPEN, **weekly(**terms)})
    return Series.objects.get(code=answer_of(made, 201)["code"])


def share_a_code(code, organiser, entrant):
    """A tournament and a series under a room's code, for tests that fill every `<code>` alike."""
    Tournament.objects.filter(code=Cup(organiser, entrant, starts_in_s=9000).code).update(code=code)
    Series.objects.filter(pk=make_series(organiser).pk).update(code=code)


class Cup:
    """`clock` is a `time_machine` traveller, for a test that lets time pass."""

    def __init__(self, organiser, *entrants, clock=None, code=None, **terms):
        self.organiser, self.clock = organiser, clock
        self.code = (
            code
            or answer_of(
                client_for(organiser).post("/api/v1/tournaments/", {**OPEN, **terms}), 201
            )["code"]
        )
        for order, number in enumerate(DEALS, 1):
            self.tournament.deals.filter(order=order).update(number=number)
        for player in entrants:
            self.do(player, "join")

    @property
    def tournament(self):
        return Tournament.objects.get(code=self.code)

    @property
    def path(self):
        return f"/api/v1/tournaments/{self.code}/"

    def ask(self, player, route, **body):
        return client_for(player).post(f"{self.path}{route}/", body)

    def do(self, player, route, **body):
        return answer_of(self.ask(player, route, **body))

    def seen_by(self, player=None, **query):
        return answer_of(client_for(player).get(self.path, query))

    def table(self, *fields):
        """The standings as tuples of these fields, each after its username."""
        rows = self.seen_by(self.organiser)["standings"]
        return [(row["username"], *(row[name] for name in fields)) for row in rows]

    def let_pass(self, seconds):
        """With only the periodic work looking."""
        self.clock.shift(seconds)
        running.meet_tournament_deadlines()
        ending.finish_overdue_games()
        return self

    def start(self):
        return self.let_pass((self.tournament.starts_at - timezone.now()).total_seconds())

    def run_out(self):
        while due_at := self.tournament.due_at:
            self.let_pass((due_at - timezone.now()).total_seconds())
        return self

    def game_of(self, player):
        """Their running game, or else their next deal."""
        return Game.objects.get(pk=self.do(player, "next")["id"])

    def play(self, player, moves=None, seconds=1):
        """That many more moves of the winning line, or all the rest, after that long."""
        game = self.game_of(player)
        if self.clock:
            self.clock.shift(seconds)
        return play(game, WINNING_LINES[game.deal][game.version :][:moves])

    def give_up(self, player):
        answer_of(client_for(player).post(f"/api/v1/games/{self.game_of(player).pk}/abandon/"))

    def win_round(self, *players):
        """In this order. Then the round ends, and the next one starts if there is one."""
        for player in players:
            self.play(player)
        order = self.tournament.round
        while (now := self.tournament).round == order and not now.is_over:
            self.let_pass((now.due_at - timezone.now()).total_seconds())
        return self
