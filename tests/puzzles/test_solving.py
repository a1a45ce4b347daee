"""Taking puzzles and answering them, through the API."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import hooks
from accounts.models import User
from freecell_site.housekeeping import delete_empty_guests
from games.analysis import pool
from games.analysis.models import Assistance
from games.engine import Position, legal_moves
from games.learning.models import Attempt, Puzzle, PuzzleRating, Rush
from games.learning.services.choosing import forget_skipped_puzzles
from games.records.models import Game
from tests.puzzles.support import call, played, read, right_answer, wrong_move
from tests.support.players import PASSWORD, client_for

SHOWN = {"id", "kind", "columns", "cells", "foundations", "goal", "rating", "game"}


def test_a_visitor_on_a_new_site_gets_fresh_puzzles_with_no_answer_no_search_and_no_mark(
    db, monkeypatch
):
    monkeypatch.delattr(pool, "place")
    visitor = client_for()
    taken = [call(visitor, "next") for _ in range(30)]
    assert len({puzzle["id"] for puzzle in taken}) == 30
    assert {puzzle["kind"] for puzzle in taken} == {"save", "finish"}
    assert all(set(puzzle) == SHOWN for puzzle in taken)
    assert read(visitor, taken[0]["id"]) == {**taken[0], "result": None}
    assert call(visitor, f"{taken[0]['id']}/attempt", moves=right_answer(taken[0]["id"]))["solved"]
    assert read(client_for(), taken[0]["id"])["result"] is None
    assert not Assistance.objects.exists()
    assert not Game.objects.exists()


def test_every_legal_move_is_judged_but_only_the_first_is_rated(few, alice):
    client = client_for(alice)
    puzzle = Puzzle.objects.get(pk=call(client, "next", kind="save")["id"])
    moves = [str(move) for move in legal_moves(Position.decode(puzzle.position))]
    results = [call(client, f"{puzzle.pk}/attempt", move=move.upper()) for move in moves]
    for move, result in zip(moves, results, strict=True):
        assert result["solved"] == (move in result["answers"])
        assert played(puzzle.position, result["line"]).position.is_won
        assert result["solved"] or result["refutation"]["line"][0] == move
    assert [result["first"] for result in results] == [True] + [False] * (len(moves) - 1)
    assert {result["rating"] for result in results} == {1100 + results[0]["rating_change"]}
    assert read(client, puzzle.pk)["result"] == results[0]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({}, 400, "malformed"),
        ({"move": "1a", "moves": []}, 400, "malformed"),
        ({"move": ["1a"]}, 400, "malformed"),
        ({"move": "1\0"}, 400, "malformed"),
        ({"moves": ["1a", "2b"]}, 400, "malformed"),
        ({"move": "undo"}, 400, "unreadable"),
        ({"move": "1a"}, 422, "cell_occupied"),
    ],
)
def test_what_is_no_answer_is_refused_and_gives_nothing_away(few, alice, body, status, code):
    client = client_for(alice)
    puzzle = call(client, "next", kind="save")["id"]
    refusal = call(client, f"{puzzle}/attempt", status, **body)
    assert refusal["code"] == code
    assert set(refusal) <= {"code", "detail", "index"}
    assert read(client, puzzle)["result"] is None


def test_an_unknown_kind_or_puzzle_is_refused(few, db):
    assert "kind" in call(client_for(), "next", 400, kind="mistake")["detail"]
    assert call(client_for(), "nothing/attempt", 404, move="1a")["code"] == "no_such_puzzle"
    assert client_for().get("/puzzles/nothing/").status_code == 404
    assert not User.objects.exists()


def test_a_finish_takes_any_win_of_that_length_and_no_other_line(few, alice):
    client = client_for(alice)
    call(client, "next")
    puzzle = next(
        each
        for each in Puzzle.objects.filter(kind="finish").order_by("pk")
        if len(each.proof["answers"]) > 1
    )
    path, lines = f"{puzzle.pk}/attempt", puzzle.proof["answers"]
    assert call(client, path, 422, moves=[*lines][:1])["code"] == "unfinished"
    for move, rest in lines.items():
        assert call(client, path, moves=[move, *rest.split()])["solved"]
    aimless = []
    while len(aimless) < puzzle.goal:
        options = legal_moves(played(puzzle.position, aimless).position)
        aimless.append(
            next(
                str(m)
                for m in options
                if not played(puzzle.position, [*aimless, m]).position.is_won
            )
        )
    assert not call(client, path, moves=aimless)["solved"]


def test_the_puzzles_follow_the_players_rating_up_and_down(alice, bob):
    def after_a_run(player, answer):
        client = client_for(player)
        for _ in range(10):
            puzzle = call(client, "next")["id"]
            call(client, f"{puzzle}/attempt", moves=answer(puzzle))
        return read(client, "progress"), call(client, "next")["rating"]

    strong, hard = after_a_run(alice, right_answer)
    weak, easy = after_a_run(bob, lambda puzzle: [])
    assert (strong["solves"], strong["tried"], weak["solves"], weak["tried"]) == (10, 10, 0, 10)
    assert weak["rating"] < 900 < 1400 < strong["rating"]
    assert easy < 1000 < 1300 < hard


def test_a_member_moves_a_puzzles_rating_and_a_guest_does_not(few, alice):
    guest = client_for()
    shown = call(guest, "next", kind="save")
    path, move = f"{shown['id']}/attempt", wrong_move(shown["id"])
    assert call(guest, path, move=move)["rating_change"] < 0
    assert read(guest, shown["id"])["rating"] == shown["rating"]
    call(client_for(alice), path, move=move)
    assert read(guest, shown["id"])["rating"] > shown["rating"]


def test_a_skipped_puzzle_comes_back_last_and_a_tried_one_never(few, alice):
    client = client_for(alice)
    skipped = call(client, "next", kind="save")["id"]
    order = []
    for _ in range(10):
        order.append(call(client, "next", kind="save")["id"])
        call(client, f"{order[-1]}/attempt", moves=[])
    assert (len(set(order)), order[-1]) == (10, skipped)
    assert call(client, "next", 409, kind="save")["code"] == "none_left"
    assert call(client, "next")["kind"] == "finish"


def test_the_daily_puzzle_is_everyones_for_a_day(few, alice):
    client = client_for(alice)
    daily = read(client_for(), "daily")
    call(client, f"{daily['id']}/attempt", moves=right_answer(daily["id"]))
    again = read(client_for(), "daily")
    assert [again[key] for key in ("id", "result", "tried", "solves")] == [daily["id"], None, 1, 1]
    assert read(client, "daily")["result"]["solved"]
    later = set()
    for days in range(1, 20):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            later.add(read(client, "daily")["id"])
    assert len(later - {daily["id"]}) == 19


@pytest.mark.parametrize("account_has_played", [False, True])
def test_a_guests_answers_follow_them_into_their_account(few, alice, account_has_played):
    guest, member = client_for(), client_for(alice)
    first, second = (call(guest, "next", kind="save")["id"] for _ in range(2))
    for puzzle in (first, second):
        rating = call(guest, f"{puzzle}/attempt", moves=right_answer(puzzle))["rating"]
    call(guest, "rush", 201)
    if account_has_played:
        rating = call(member, f"{first}/attempt", moves=[])["rating"]
    guest.post("/accounts/login/", {"login": "alice", "password": PASSWORD}, format="multipart")
    assert read(member, "progress")["rating"] == rating
    assert read(member, first)["result"]["solved"] != account_has_played
    assert read(member, second)["result"]["solved"]
    for model in (Attempt, PuzzleRating, Rush):
        assert set(model.objects.values_list("player", flat=True)) == {alice.pk}


def test_answers_are_exported_and_deleted_with_the_account(few, alice):
    client = client_for(alice)
    puzzle = call(client, "next")["id"]
    rating = call(client, f"{puzzle}/attempt", moves=[])["rating"]
    call(client, "rush", 201)
    sections = {name: rows for step in hooks.EXPORT_STEPS for name, rows in step(alice).items()}
    assert sections["puzzle_rating"] == rating
    assert [row["puzzle"] for row in sections["puzzle_attempts"]] == [puzzle]
    assert [row["score"] for row in sections["puzzle_rushes"]] == [0]
    for step in hooks.DELETION_STEPS:
        step(alice)
    assert not any(model.objects.exists() for model in (Attempt, PuzzleRating, Rush))


def test_a_guest_who_only_looked_is_deleted_in_time(few, db):
    call(client_for(), "next")
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        forget_skipped_puzzles()
        delete_empty_guests()
    assert not User.objects.exists()
