from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import friends
from accounts.models import User
from common.chores import chores
from freecell_site import housekeeping
from tests.support.players import make_user, start


def test_only_old_guests_who_left_nothing_behind_are_deleted(db, monkeypatch):
    monkeypatch.setattr(housekeeping, "ROWS_A_TURN", 1)
    long_ago = timezone.now() - timedelta(days=8)
    member = make_user("idle", date_joined=long_ago)
    played, blocked, *_ = (
        make_user(f"guest-{name}", is_guest=True, date_joined=long_ago)
        for name in ("played", "blocked", "empty", "vacant")
    )
    new = make_user("guest-new", is_guest=True)
    start(played)
    friends.block(user=make_user("careful"), other=blocked)

    housekeeping.delete_empty_guests()
    assert set(User.objects.exclude(username="careful")) == {member, played, blocked, new}


def test_only_expired_sessions_are_deleted(db):
    for key, days in (("over", -1), ("current", 1)):
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(days=days))
    housekeeping.delete_expired_sessions()
    assert [session.pk for session in Session.objects.all()] == ["current"]


def test_every_server_does_the_housekeeping():
    expected = {
        "delete_empty_guests",
        "delete_expired_sessions",
        "settle_races",
        "expire_idle_lobbies",
    }
    assert expected <= {chore.work.__name__ for chore in chores}
