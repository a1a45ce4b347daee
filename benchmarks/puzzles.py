"""Every legal move of the shipped `save` puzzles, held against fc-solve with single-card moves.

    python -m benchmarks.puzzles        # 200 puzzles, spread over the file
    python -m benchmarks.puzzles 450

Needs fc-solve (Debian: freecell-solver-bin). The exit status is 1 if it contradicts an answer.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from games.analysis.text import write_board
from games.engine import Move, Position, legal_moves
from games.learning.searches.proving import SAVE, after, outcome

SHIPPED = Path(__file__).parent.parent / "games" / "learning" / "puzzles.jsonl"
ITERATIONS = 200_000
PEER = ["fc-solve", "--method", "soft-dfs", "-to", "01ABCDE", "-m", "-mi", str(ITERATIONS), "-"]


def peer_wins(position: Position) -> bool | None:
    """None if it runs out of iterations."""
    output = subprocess.run(
        PEER, input=write_board(position), check=False, capture_output=True, text=True
    ).stdout
    if "This game is solveable" in output:
        return True
    if checked := re.search(r"could not solve this game.\s+Total .* checked is (\d+)", output):
        return None if int(checked[1]) >= ITERATIONS else False
    raise RuntimeError(f"fc-solve gave no verdict on {position.encode()}: {output[:200]}")


def compare(puzzle: dict[str, Any]) -> Counter[str]:
    start = Position.decode(puzzle["position"])
    right = [outcome(after(start, Move.parse(move))) for move in puzzle["proof"]["answers"]]
    tally = Counter[str]()
    for move in legal_moves(start):
        reached = after(start, move)
        ours, theirs = outcome(reached) in right, peer_wins(reached)
        if theirs is None:
            tally["undecided by fc-solve"] += 1
        elif ours == theirs:
            tally["both win" if ours else "both lose"] += 1
        else:
            tally["contradicted"] += 1
            print(f"{puzzle['position']} {move}: we say {ours}, fc-solve {theirs}")
    return tally


def sample(count: int) -> list[dict[str, Any]]:
    puzzles = map(json.loads, SHIPPED.read_text().splitlines())
    saves = [puzzle for puzzle in puzzles if puzzle["kind"] == SAVE]
    return saves[:: max(1, len(saves) // count)][:count]


def main() -> None:
    parser = argparse.ArgumentParser(description="Hold puzzles against fc-solve.")
    parser.add_argument("count", nargs="?", type=int, default=200)
    count = parser.parse_args().count
    if count < 1 or not shutil.which(PEER[0]):
        parser.error("give a count from 1, and install fc-solve (Debian: freecell-solver-bin)")
    puzzles = sample(count)
    tally = sum(map(compare, puzzles), Counter[str]())
    print(f"{len(puzzles)} puzzles, {tally.total()} moves")
    for verdict in ("both win", "both lose", "undecided by fc-solve", "contradicted"):
        print(f"{verdict}: {tally[verdict]}")
    sys.exit(bool(tally["contradicted"]))


if __name__ == "__main__":
    main()
