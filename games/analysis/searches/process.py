"""The start of a solver process. It imports no solver, so that its pulse begins at once."""

import ctypes
import os
import signal
import time
from multiprocessing import parent_process
from threading import Thread

BEAT_S = 0.5

# Moves come first. Any nicer, and a busy machine would leave a hint no time at all.
_NICENESS_STEP = 5
_LOWEST_PRIORITY = 19


class Pulse(ctypes.Structure):
    """Shared with the server. Searches release the GIL, so it beats through the longest."""

    _fields_ = [("pid", ctypes.c_int64), ("at", ctypes.c_double)]


def prepare(pulse: Pulse) -> None:
    """Runs once in each new process, before its first search."""
    pulse.pid = os.getpid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback.
    Thread(target=_beat_while_the_server_lives, args=[pulse], daemon=True).start()
    give_way()


def prepare_to_idle(pulse: Pulse) -> None:
    """For a process that is to have only the time that nothing else wants."""
    prepare(pulse)
    if hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)


def give_way() -> None:
    """Once before compiling, and once after."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS_STEP)


def _beat_while_the_server_lives(pulse: Pulse) -> None:
    """A server that is killed cannot tell its processes to stop."""
    if server := parent_process():
        while server.is_alive():
            pulse.at = time.monotonic()
            server.join(BEAT_S)
        os._exit(0)
