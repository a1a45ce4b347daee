import os
import signal
from multiprocessing import parent_process
from threading import Thread

from games import solver

_NICENESS = 5


def prepare() -> None:
    """Runs once in each new process, before its first search."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback.
    Thread(target=_end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    solver.warm_up()


def _end_with_the_server() -> None:
    """A server that is killed cannot tell its processes to stop."""
    if server := parent_process():
        server.join()
        os._exit(0)
