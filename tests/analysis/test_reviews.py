from games.analysis import pool, reviews
from games.analysis.facts import facts_of
from games.records import services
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
