from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import friends
from accounts.models import User
from common.periodic import TASKS, Task
from freecell_site import housekeeping
from tests.support.players import make_user, start
from tests.support.threads import at_once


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
        "meet_race_deadlines",
        "finish_overdue_games",
    }
    assert expected <= {task.work.__name__ for task in TASKS}


def test_of_many_processes_one_does_a_task_each_time_it_is_due(transactional_db, time_machine):
    runs = []

    def count():
        runs.append(timezone.now())

    for seconds, expected in ((0, 1), (30, 1), (31, 2)):
        time_machine.move_to(timezone.now() + timedelta(seconds=seconds))
        at_once(*[Task(count, every_s=60).run_if_due] * 4)
        assert len(runs) == expected
