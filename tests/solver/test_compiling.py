"""When the search is compiled, and where the result is kept."""

import subprocess
import sys

from numba.core import caching

from games.engine import deal
from games.solver import Effort, beam, boards, exhaustive, fewest_cells, solve, warm_up
from games.solver.compiling import kernel
from tests.support.reference import ROOT

KERNELS = (boards._survey, exhaustive._best_first, beam._beam)

SECOND_PROCESS = """
import sys
from games.engine import deal
from games.solver import beam, boards, exhaustive, judge, warm_up

kernels = (boards._survey, exhaustive._best_first, beam._beam)
judge(deal(1), budget=100, compiled=False)
assert not any(kernel.signatures for kernel in kernels), "something was compiled unasked"
assert "django" not in sys.modules
warm_up()
assert all(kernel.stats.cache_hits for kernel in kernels), "the cache was not used"
"""


def test_warming_up_compiles_all_that_is_ever_needed():
    warm_up()
    assert [len(each.signatures) for each in KERNELS] == [1, 1, 1]
    fewest_cells(deal(1))
    for effort in Effort:
        solve(deal(2, cells=1), effort=effort, autoplay=False)
    assert [len(each.signatures) for each in KERNELS] == [1, 1, 1]


def test_another_process_compiles_nothing():
    warm_up()
    subprocess.run([sys.executable, "-c", SECOND_PROCESS], cwd=ROOT, check=True)


def test_a_kernel_runs_where_no_folder_is_writable(monkeypatch):
    def refuse(_locator):
        raise PermissionError

    def double(number):
        return 2 * number

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    compiled = kernel(double)
    assert compiled(21) == 42
    assert compiled.stats.cache_path is None
