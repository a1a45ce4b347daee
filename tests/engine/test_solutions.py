from games.engine import Move, Play, deal, with_longest_run
from tests.support import reference


def test_fc_solve_solutions_win_with_auto_play_off():
    solutions = reference.rows("fc-solve-solutions.tsv")
    assert solutions
    for number, (line,) in solutions.items():
        play = Play.begin(deal(number), autoplay=False).apply_all(map(Move.parse, line.split()))
        assert play.position.is_won, number


def test_published_solutions_win_with_auto_play_on():
    solutions = reference.rows("published-solutions.tsv")
    assert solutions
    for number, (line,) in solutions.items():
        play = Play.begin(deal(number))
        for move in map(Move.parse, line.split()):
            play = play.apply(with_longest_run(play.position, move))
        assert play.position.is_won, number
