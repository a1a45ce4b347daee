"""Recording help, and marking the games that it bears on as assisted.

A visitor has no user row, so their help waits in the session until they get one.
"""

from collections.abc import Iterable
from datetime import datetime

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.analysis.models import Assistance
from games.analysis.signals import results_marked
from games.analysis.subjects import Subject
from games.records.models import Game

RECENT_LAYOUTS = 200
"""A new game is compared with this many of its player's unnumbered layouts, newest first."""
MAX_IN_SESSION = 2000

_SESSION_KEY = "assistance"


@transaction.atomic
def record_help(*, player: User, subject: Subject) -> None:
    """Call it before the help is sent, so that no win can come between."""
    _lock(player)
    given, _ = Assistance.objects.get_or_create(
        player=player, deal=subject.deal, layout=subject.layout
    )
    _mark(Game.objects.filter(player=player, ended_at=None), [given])


def record_visitors_help(*, session: SessionBase, subject: Subject) -> None:
    entries = session.get(_SESSION_KEY, [])
    if not any(Subject(deal, layout) == subject for deal, layout, _ in entries):
        entry = [subject.deal, subject.layout, timezone.now().isoformat()]
        session[_SESSION_KEY] = [*entries, entry][-MAX_IN_SESSION:]


def has_had_help(player_id: int, subject: Subject) -> bool:
    rows = Assistance.objects.filter(Q(deal=subject.deal) | Q(deal=None), player_id=player_id)
    recent = rows.order_by(F("deal").asc(nulls_last=True), "-given_at")[:RECENT_LAYOUTS]
    return any(row.subject.overlaps(subject) for row in recent)


def adopt_visitors_help(*, session: SessionBase, player: User) -> None:
    """The visitor of this session has become that player."""
    if entries := session.pop(_SESSION_KEY, None):
        rows = [
            Assistance(deal=deal, layout=layout, given_at=datetime.fromisoformat(given_at))
            for deal, layout, given_at in entries
        ]
        _merge(rows, player, players=[player], since=rows[0].given_at)


def adopt_guests_help(*, guest: User, user: User) -> None:
    """They were one person all along, so the help of each bears on the games of both."""
    guests = Assistance.objects.filter(player=guest)
    _merge(list(guests), user, players=[guest, user], since=guest.date_joined)
    guests.delete()


@transaction.atomic
def _merge(rows: list[Assistance], owner: User, *, players: list[User], since: datetime) -> None:
    _lock(owner)
    copies = [
        Assistance(player=owner, deal=row.deal, layout=row.layout, given_at=row.given_at)
        for row in rows
    ]
    Assistance.objects.bulk_create(copies, ignore_conflicts=True)
    games = Game.objects.filter(Q(ended_at=None) | Q(ended_at__gt=since), player__in=players)
    owned = Assistance.objects.filter(player=owner)
    layouts = owned.filter(deal=None).order_by("-given_at")[:RECENT_LAYOUTS]
    marked = _mark(games, [*rows, *owned.filter(deal__in=games.values("deal")), *layouts])
    for player_id in {game.player_id for game in marked if game.ended_at}:
        results_marked.send(sender=Game, player_id=player_id)


def _mark(games: QuerySet[Game], rows: Iterable[Assistance]) -> list[Game]:
    """Mark each game that had not ended when help on its deal was given."""
    given = [(row.subject, row.given_at) for row in rows]

    def had_help(game: Game) -> bool:
        played = Subject.of_game(game)
        before_the_end = (each for each, at in given if not game.ended_at or at < game.ended_at)
        return any(subject.overlaps(played) for subject in before_the_end)

    unmarked = games.filter(assisted=False).only("player", "deal", "start", "ended_at")
    helped = list(filter(had_help, unmarked))
    Game.objects.filter(pk__in=[game.pk for game in helped]).update(assisted=True)
    return helped


def _lock(player: User) -> None:
    """Dealing takes the same lock, so a new game sees the help or the help sees the game."""
    User.objects.select_for_update(no_key=True).get(pk=player.pk)
