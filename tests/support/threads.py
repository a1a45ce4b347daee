from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from common.errors import RefusedError


def at_once(*actions):
    """Run each on its own connection from one instant. A refusal is returned, not raised."""
    barrier = Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            barrier.wait(timeout=30)
            return action()
        except RefusedError as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
