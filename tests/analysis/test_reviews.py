from common.errors import UnavailableError
from games.analysis import pool, reviews
from games.analysis.facts import facts_of
from games.analysis.models import Review
from games.analysis.takebacks import dead_ends, timing
from games.records import log, services
from tests.analysis.samples import LOSING_LINE, played, post
from tests.support.players import client_for, play, start, win


def review_of(game):
    return post(client_for(), f"games/{game.id}/review/").json()


def test_it_names_the_move_that_lost_the_game(alice):
    game = play(start(alice, 4), LOSING_LINE)
    assert post(client_for(alice), f"games/{game.id}/review/").json()["code"] == "still_playing"
    services.abandon(game)
    review = review_of(game)
    assert (review["verdict"], review["losing_move"], review["last_winnable"]) == ("lost", 5, 4)
    assert [point["remaining"] is None for point in review["points"]] == [False] * 5 + [True] * 3
    assert played(4, LOSING_LINE[:4] + review["points"][4]["better"]).position.is_won


def test_waste_adds_up_and_every_better_line_wins(alice, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_SEARCHES", 20)
    game = win(alice, 617)
    review = review_of(game)
    points = review["points"]
    line = [point["move"] for point in points[1:]]
    assert (review["verdict"], review["losing_move"]) == ("winnable", None)
    assert review["wasted"] == game.moves - points[0]["remaining"] > 15
    assert min(point["wasted"] for point in points[1:]) == 0
    for step, point in enumerate(points):
        if point["better"]:
            finished = played(617, line[:step] + point["better"])
            assert finished.position.is_won
            assert finished.moves == point["moves"] + point["remaining"]

    monkeypatch.setattr(pool, "place", None)
    assert review_of(game) == review


def test_the_solvers_own_line_wastes_nothing_whichever_cells_it_uses(db):
    line = facts_of(617).line.translate(str.maketrans("abcd", "dcba"))
    review = post(client_for(), "analysis/review/", deal=617, solution=line).json()
    assert review["points"][0]["remaining"] + review["wasted"] == facts_of(617).par
    assert review["wasted"] <= 1


def test_a_deal_that_was_never_winnable_has_no_losing_move(db):
    review = post(client_for(), "analysis/review/", deal=11982, solution="1a").json()
    assert (review["verdict"], review["losing_move"], review["last_winnable"]) == (
        "lost",
        None,
        None,
    )


def test_a_line_over_the_limit_is_refused(db):
    answer = post(client_for(), "analysis/review/", deal=4, solution="1a " + "ab ba " * 500)
    assert (answer.status_code, answer.json()["code"]) == (422, "too_long")


def test_a_losing_move_that_was_undone_is_found_once_with_a_better_line(alice):
    detours = [*LOSING_LINE, "undo", "undo", "undo", "redo", "undo", "undo", "restart", "4c"]
    game = play(start(alice, 4), detours)
    services.abandon(game)
    review = review_of(game)
    (undone,) = review["undone"]
    assert (review["losing_move"], undone["line"]) == (None, LOSING_LINE[:5])
    assert played(4, LOSING_LINE[:4] + undone["better"]).position.is_won


def test_a_losing_move_that_still_stands_is_not_also_undone(alice):
    game = play(start(alice, 4), [*LOSING_LINE, "undo"])
    services.abandon(game)
    review = review_of(game)
    assert (review["losing_move"], review["undone"]) == (5, [])


def test_a_review_from_the_first_release_opens_even_without_the_solver(alice, monkeypatch):
    def no_solver(asker):
        raise UnavailableError

    game = play(start(alice, 4), [*LOSING_LINE, "restart"])
    services.abandon(game)
    point = {"move": None, "moves": 0, "remaining": 35, "wasted": None, "better": None}
    old = {"verdict": "winnable", "last_winnable": 0, "losing_move": None, "wasted": 0}
    old["points"] = [point]
    Review.objects.create(game=game, findings=old)
    with monkeypatch.context() as patch:
        patch.setattr(pool, "place", no_solver)
        assert review_of(game) == {**old, "undone": []}
    review = review_of(game)
    assert [undone["line"] for undone in review.pop("undone")] == [LOSING_LINE[:5]]
    assert review == old


def test_the_time_is_shared_out_between_moves_that_stand_and_those_taken_back():
    entries = log.decode("1a@70 2b@75 3c@77 undo@80 undo@81 redo@83 4d@100 ")
    assert timing(entries, 60, 130) == {"spent_ms": [10, 5, 17], "undone_ms": 8, "after_ms": 30}
    assert dead_ends(entries, 5, 1000) == [(entries[:3], 2, 81)]
    assert timing(log.decode("1a@0 2b@0 "), 0, 0) is None
