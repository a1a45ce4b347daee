import random

from games.engine import Move, Play, Position, deal, legal_moves
from games.learning.models import Puzzle
from games.learning.searches.proving import prove_mistake
from games.solver import Verdict, judge


def call(client, path, status=200, **body):
    answer = client.post(f"/api/v1/puzzles/{path}/", body)
    assert answer.status_code == status, answer.json()
    return answer.json()


def read(client, path):
    answer = client.get(f"/api/v1/puzzles/{path}/")
    assert answer.status_code == 200, answer.json()
    return answer.json()


def right_answer(puzzle_id):
    puzzle = Puzzle.objects.get(pk=puzzle_id)
    move, rest = next(iter(puzzle.proof["answers"].items()))
    return [move, *rest.split()] if puzzle.goal else [move]


def wrong_move(puzzle_id):
    return next(iter(Puzzle.objects.get(pk=puzzle_id).proof["losing"]))


def played(position, moves):
    start = Position.decode(position) if isinstance(position, str) else position
    return Play.begin(start).apply_all(Move.parse(str(move)) for move in moves)


def losing_line(number=617):
    """Careless moves, of which the last loses the game, where a better one dug a card out."""
    chance = random.Random(0)
    while True:
        play = Play.begin(deal(number))
        for _ in range(12):
            before, play = play, play.apply(chance.choice(list(legal_moves(play.position))))
            if judge(play.position) is Verdict.LOST:
                if prove_mistake(before.position):
                    return [str(move) for move in play.line()]
                break
