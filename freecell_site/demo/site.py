import random
from collections.abc import Callable, Iterable
from datetime import timedelta

from django.contrib.auth.models import Group
from django.db import transaction
from django.utils import timezone

from accounts.models import Friendship, User
from accounts.names import DEMO_PREFIX
from common.days import today
from freecell_site.demo.history import leave_games_running, play_a_day
from freecell_site.demo.players import Player, Table
from freecell_site.demo.tournaments import found_clubs, hold_tournaments
from freecell_site.demo.trouble import make_trouble
from games.leaderboards import services as boards
from games.leaderboards.models import Marks
from games.moderation.roles import MODERATORS
from games.races import ratings

PLAYER, MODERATOR = DEMO_PREFIX + "Player", DEMO_PREFIX + "Moderator"
DAYS = 120

_SKILLS = {
    "Player": 0.7,
    "Otter": 0.95,
    "Heron": 0.85,
    "Lynx": 0.9,
    "Badger": 0.55,
    "Wren": 0.75,
    "Marten": 0.65,
    "Puffin": 0.4,
    "Ibex": 0.8,
    "Newt": 0.3,
    "Stoat": 0.7,
    "Tapir": 0.2,
    "Gecko": 0.6,
    "Moth": 0.45,
    "Orca": 0.88,
    "Yak": 0.1,
}
_SUSPECTS = ("Robot", "Parrot", "Hare", "Heckler")


@transaction.atomic
def fill(*, password: str, days: int, progress: Callable[[range], Iterable[int]]) -> None:
    """Only `PLAYER` and `MODERATOR` get the password. Nobody can sign in as the others."""
    regulars = [Player(_user(DEMO_PREFIX + name, days), skill) for name, skill in _SKILLS.items()]
    suspects = [Player(_user(DEMO_PREFIX + name, 1), 0.5) for name in _SUSPECTS]
    moderator = _user(MODERATOR, days)
    moderator.is_staff = True
    moderator.groups.add(Group.objects.get(name=MODERATORS))
    for user in (regulars[0].user, moderator):
        user.set_password(password)
        user.save()

    table, last_day = Table(random.Random(617)), today()
    for days_ago in progress(range(days - 1, -1, -1)):
        play_a_day(table, regulars, last_day - timedelta(days=days_ago), days_ago=days_ago)
    make_trouble(table, regulars, suspects, moderator)
    hold_tournaments(table, regulars, found_clubs(regulars), days=days)
    leave_games_running(table, regulars)
    ratings.rebuild()
    for player in (*regulars, *suspects):
        boards.recount(player_id=player.user.pk)
    _mark_deals(regulars[0].user)
    _introduce([player.user for player in regulars])


def stand_ins() -> list[Player]:
    """The regulars whom nobody signs in as."""
    skills = {DEMO_PREFIX + name: skill for name, skill in _SKILLS.items()}
    users = User.objects.filter(username__in=skills, is_active=True).exclude(username=PLAYER)
    return [Player(user, skills[user.username]) for user in users.order_by("pk")]


def _user(name: str, days_ago: int) -> User:
    return User.objects.create_user(name, date_joined=timezone.now() - timedelta(days=days_ago))


def _mark_deals(user: User) -> None:
    """Part of the way through the classic deals, in order."""
    Marks.objects.create(player=user, elsewhere=[[1, 168], [170, 240], [617, 617]], skipped=[169])


def _introduce(users: list[User]) -> None:
    """Friends, and a request each way."""
    first = users[0]
    Friendship.objects.bulk_create(
        [
            *(Friendship(asker=first, asked=friend, accepted=True) for friend in users[1:7]),
            Friendship(asker=users[7], asked=first),
            Friendship(asker=first, asked=users[8]),
        ]
    )
