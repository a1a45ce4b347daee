from datetime import timedelta

import time_machine
from django.utils import timezone

from accounts.models import User
from games.clubs.services import create_club
from games.learning.models import Puzzle, PuzzleRating, Rush
from tests.puzzles.support import call, read, right_answer
from tests.support.players import client_for, make_user


def answer(client, rush, right=True):
    moves = right_answer(Rush.objects.get(pk=rush["id"]).puzzles[-1]) if right else []
    return call(client, "rush/answer", number=rush["number"], moves=moves)


def score(client, points):
    rush = call(client, "rush", 201)
    for _ in range(points):
        rush = answer(client, rush)
    call(client, "rush/stop")


def board(client, **query):
    page = client.get("/api/v1/leaderboards/rush/", query).json()
    return [(row["username"], row["value"]) for row in page["results"]], page["me"]


def test_a_rush_gets_harder_names_no_puzzle_and_ends_at_the_third_miss(alice):
    client = client_for(alice)
    rush = call(client, "rush", 201)
    assert call(client, "rush")["id"] == rush["id"]
    for right in [True] * 18 + [False] * 3:
        assert rush["puzzles"] == []
        assert set(rush["puzzle"]) == {"kind", "columns", "cells", "foundations", "goal"}
        rush = answer(client, rush, right)
    assert (rush["score"], rush["misses_left"], rush["puzzle"]) == (18, 0, None)
    ratings = [Puzzle.objects.get(pk=puzzle).rating for puzzle in rush["puzzles"]]
    assert len(set(rush["puzzles"])) == 21
    assert max(ratings[:3]) < min(ratings[-3:])
    assert read(client, rush["puzzles"][-1])["result"]["answers"]
    assert not PuzzleRating.objects.exists()


def test_an_answer_sent_twice_or_late_counts_nothing(few, alice):
    client = client_for(alice)
    rush = answer(client, call(client, "rush", 201))
    assert call(client, "rush/answer", 409, number=1, moves=[])["code"] == "stale"
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        assert call(client, "rush/answer", 409, number=2, moves=[])["code"] == "rush_over"
        over = read(client, "rush")["rush"]
        assert (over["id"], over["results"], over["puzzle"]) == (rush["id"], [True], None)
        assert call(client, "rush", 201)["id"] != rush["id"]


def test_the_board_has_each_ranked_players_best_and_the_earlier_of_two_equals(few, alice, bob):
    guest, carol = client_for(), make_user("carol")
    with time_machine.travel(timezone.now() - timedelta(days=8)):
        score(client_for(carol), 3)
    for client, points in ((client_for(bob), 2), (client_for(alice), 2), (client_for(bob), 1)):
        score(client, points)
    score(guest, 4)
    rows, own = board(guest)
    assert rows == [("carol", 3), ("bob", 2), ("alice", 2)]
    assert (own["rank"], own["value"], own["listed"]) == (1, 4, False)
    assert board(guest, period="week")[0] == rows[1:]
    assert board(guest, club=create_club(owner=alice, name="Office").slug)[0] == rows[2:]
    User.objects.filter(pk=bob.pk).update(is_barred=True)
    User.objects.filter(pk=carol.pk).update(is_active=False)
    assert board(guest)[0] == rows[2:]
