import codecs
import re
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games import engine, solver
from games.analysis import text

_DEALS = re.compile(r"#?(\d[\d,._ ]{0,19}?)(?:(?:-|\.\.)(\d[\d,._ ]{0,19}))?", re.ASCII)
_EFFORTS = {effort.name.lower(): effort for effort in solver.Effort}
_NO_WIN = {
    solver.Verdict.LOST: "lost: every position that can be reached was tried",
    solver.Verdict.UNKNOWN: "unknown: the search ran out of positions; try a larger --budget",
}


class Command(BaseCommand):
    help = "Solve a numbered deal, a range of deals, or a board in a file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", help="617, 1-32000, a board file, or - for standard input")
        parser.add_argument(
            "--cells",
            type=int,
            choices=range(engine.MAX_CELLS + 1),
            help="how many free cells (default: as the file says, or else 4)",
        )
        parser.add_argument(
            "--effort",
            choices=_EFFORTS,
            help="how hard to look for a short line (default: thorough, and for a range no lines)",
        )
        parser.add_argument(
            "--budget",
            type=int,
            default=solver.NORMAL_BUDGET,
            help="the most positions that one search may hold (default: %(default)s)",
        )

    def handle(self, *args: Any, what: str, cells: int | None, **options: Any) -> None:
        self.budget: int = options["budget"]
        if not 1 <= self.budget <= solver.MAX_BUDGET:
            raise CommandError(f"--budget is 1 to {solver.MAX_BUDGET:,} positions.")
        effort = _EFFORTS.get(options["effort"])
        numbers = _DEALS.fullmatch(what)
        usual = engine.MAX_CELLS if cells is None else cells
        if numbers and numbers[2]:
            self._solve_range(_range(numbers[1], numbers[2]), usual, effort)
        elif numbers:
            self._solve_one(engine.deal(_number(numbers[1]), usual), effort)
        else:
            self._solve_one(self._read(what, cells), effort)

    def _read(self, name: str, cells: int | None) -> engine.Position:
        try:
            paste = text.read_game(board=_text_in(name), cells=cells)
        except text.PasteError as fault:
            raise CommandError(f"{name}: {fault}") from None
        from_start = ["It is solved from before those moves."] if paste.reading else []
        self.stderr.write("\n".join([*paste.notes, *from_start]), style_func=str)
        return paste.play.start

    def _solve_one(self, start: engine.Position, effort: solver.Effort | None) -> None:
        """What it prints can be pasted into the site as it is."""
        found = solver.solve(start, effort=effort or solver.Effort.THOROUGH, budget=self.budget)
        play = engine.Play.begin(start).apply_all(found.line)
        self.stdout.write(text.write_record(play, text.number_of(start)))
        self.stdout.write(f"\n# {_NO_WIN.get(found.verdict, f'winnable in {found.moves} moves')}")

    def _solve_range(self, deals: range, cells: int, effort: solver.Effort | None) -> None:
        """With an effort, a row for each deal; otherwise only for those that are not won."""
        tally: Counter[solver.Verdict] = Counter()
        for number in tqdm(deals, unit=" deals", leave=False, file=sys.stderr):
            start = engine.deal(number, cells)
            if effort is None:
                found = solver.Solution(solver.judge(start, budget=self.budget))
            else:
                found = solver.solve(start, effort=effort, budget=self.budget)
            tally[found.verdict] += 1
            if found.line or found.verdict in _NO_WIN:
                line = f"\t{found.moves}\t{' '.join(map(str, found.line))}" if found.line else ""
                with tqdm.external_write_mode():
                    self.stdout.write(f"{number}\t{found.verdict}{line}")
        self.stdout.write("# " + ", ".join(f"{tally[each]} {each}" for each in solver.Verdict))


def _number(digits: str) -> int:
    try:
        return text.deal_number(digits)
    except text.PasteError as fault:
        raise CommandError(str(fault)) from None


def _range(first: str, last: str) -> range:
    if deals := range(_number(first), _number(last) + 1):
        return deals
    raise CommandError(f"That range runs backwards. Write {last}-{first}.")


def _text_in(name: str) -> str:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            content = file.read(4 * text.MAX_BYTES)
    except OSError as error:
        raise CommandError(
            f"{name} is not a deal number, a range like 1-32000, or a file: {error.strerror}."
        ) from None
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16" if is_utf16 else "utf-8", errors="replace")
