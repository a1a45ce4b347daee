from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import friends
from accounts.models import User
from common.periodic import TASKS, Task
from freecell_site import housekeeping
from games.analysis.help import record_help
from games.analysis.matching import Cards
from games.leaderboards import marks
from games.leaderboards.models import Score
from games.moderation.models import Case
from games.records.models import Game
from games.records.services import abandon
from games.tournaments.daily import start_daily
from tests.support.players import client_for, make_user, play, start
from tests.support.races import Room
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


def guest(name):
    return make_user(f"guest-{name}", is_guest=True)


def test_a_crawlers_guest_is_deleted_with_its_unmoved_games(db, monkeypatch, time_machine):
    monkeypatch.setattr(housekeeping, "ROWS_A_TURN", 2)
    crawler = client_for()
    for number in range(1, 6):
        crawler.post("/api/v1/games/", {"deal": number})
    abandon(start_daily(player=guest("left"))[0])
    marks.skip(player=(undecided := guest("undecided")), deal=1)
    marks.put_back(player=undecided, deal=1)
    assert Score.objects.exists()

    housekeeping.delete_empty_guests()
    assert Game.objects.count() == 6
    time_machine.move_to(timezone.now() + timedelta(days=8))
    housekeeping.delete_empty_guests()
    assert (User.objects.count(), Game.objects.count(), Score.objects.count()) == (0, 0, 0)
    assert crawler.post("/api/v1/games/", {"deal": 1}).status_code == 201


def test_a_guest_with_anything_to_lose_stays_with_all_their_games(alice, time_machine):
    play(start(moved := guest("moved")), ["1a", "undo"])
    start(moved, 2)
    start_daily(player=guest("daily"))
    Room(alice, guest("racer")).run(deal=1)
    reported = start(guest("reported"))
    Case.objects.create(player=reported.player, game=reported)
    record_help(player=start(guest("helped")).player, cards=Cards(2))
    marks.skip(player=guest("orderly"), deal=1)
    back = start(guest("back")).player
    time_machine.move_to(timezone.now() + timedelta(days=8))
    start(back, 2)

    before = User.objects.count(), Game.objects.count()
    housekeeping.delete_empty_guests()
    assert (User.objects.count(), Game.objects.count()) == before


def test_a_first_move_that_was_accepted_is_never_deleted(postgres):
    long_ago = timezone.now() - timedelta(days=8)
    for n in range(10):
        player = make_user(f"guest-{n}", is_guest=True, date_joined=long_ago)
        game = start(player, started_at=long_ago)
        answer, _ = at_once(lambda game=game: play(game, ["1a"]), housekeeping.delete_empty_guests)
        assert Game.objects.filter(pk=game.pk).exists() == isinstance(answer, Game)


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
