import os
import signal
from multiprocessing import parent_process
from threading import Thread

from games import solver

# Moves come first. Any nicer, and a busy machine would leave a hint no time at all.
_NICENESS_STEP = 5


def prepare() -> None:
    """Runs once in each new process, before its first search."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback.
    Thread(target=_end_with_the_server, daemon=True).start()
    _give_way()
    solver.warm_up()
    _give_way()


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS_STEP)


def _end_with_the_server() -> None:
    """A server that is killed cannot tell its processes to stop."""
    if server := parent_process():
        server.join()
        os._exit(0)
