from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import connection

HASHES_AT_ONCE = 2

_turns = BoundedSemaphore(HASHES_AT_ONCE)


class QueueingArgon2Hasher(Argon2PasswordHasher):
    """A hash is dear and every request has a thread, so a crowd signing in takes turns."""

    # Django's eight threads a hash starve the event loop, and with it every race.
    parallelism = 1
    memory_cost = 48 * 1024

    def encode(self, password: str, salt: str) -> str:
        with _turn():
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _turn():
            return super().verify(password, encoded)


@contextmanager
def _turn() -> Iterator[None]:
    if not connection.in_atomic_block:
        connection.close()  # Back to the pool: moves need it, and waiting does not.
    with _turns:
        yield
