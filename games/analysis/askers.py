"""Who asks for help, and the one path that all of it takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.contrib.sessions.backends.base import SessionBase

from accounts.limits import Limit
from accounts.models import User
from games.analysis.assistance import record_help, record_visitors_help
from games.analysis.embargoes import refuse_under_embargo
from games.analysis.subjects import Subject

# Refusals count too, so nobody can find a secret deal by asking about one number after another.
QUESTIONS = Limit("questions to the solver", "600/minute")
LONG_SEARCHES = Limit("long searches", "120/minute")


@dataclass(frozen=True)
class Asker:
    player: User | None
    session: SessionBase
    address: str

    def count(self, limit: Limit) -> None:
        limit.hit(self.player.pk if self.player else self.address)


@contextmanager
def helping(asker: Asker, subject: Subject) -> Iterator[None]:
    """Work the answer out inside. Help that is refused, or that fails, marks nothing."""
    asker.count(QUESTIONS)
    refuse_under_embargo(subject, asker.player)
    yield
    if asker.player:
        record_help(player=asker.player, subject=subject)
    else:
        record_visitors_help(session=asker.session, subject=subject)
