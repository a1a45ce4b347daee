import re
from datetime import UTC, date, datetime, time
from importlib import import_module

import icalendar
import pytest
from django.apps import apps
from django.utils import timezone

from games.clubs.services import create_club
from games.tournaments.models import Deal, Series, Tournament
from games.tournaments.services import running
from games.tournaments.services.series import schedule_the_next_of_each_series
from tests.moderation.support import act
from tests.support.players import client_for
from tests.support.tournaments import OPEN, Cup, answer_of, make_series, refusal_of, weekly


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def hold(series, clock, *winners):
    """Run its next tournament. They win one deal each, in this order."""
    code = series.tournaments.scheduled().get().code
    event = Cup(series.organiser, *winners, code=code, clock=clock).start()
    games = [event.play(player, seconds=60 + nth) for nth, player in enumerate(winners)]
    event.run_out()
    schedule_the_next_of_each_series()
    return games


def season_of(series, **query):
    season = answer_of(client_for().get(f"/api/v1/series/{series.code}/", query))["season"]
    return [(row["rank"], row["username"], row["points"]) for row in season["standings"]]


@pytest.mark.parametrize(
    ("repeat", "first", "zone", "starts"),
    [
        # The clocks go forward on 28 March, and the evening stays at seven.
        ("weekly", "2027-03-26 19:00", "Europe/Berlin", [(3, 26, 18, 0), (4, 2, 17, 0)]),
        # There is no half past two on 14 March, and there are two half past ones on 7 November.
        (
            "daily",
            "2027-03-13 02:30",
            "America/New_York",
            [(3, 13, 7, 30), (3, 14, 7, 30), (3, 15, 6, 30)],
        ),
        ("daily", "2027-11-07 01:30", "America/New_York", [(11, 7, 5, 30), (11, 8, 6, 30)]),
        ("monthly", "2027-01-31 12:00", "UTC", [(1, 31, 12, 0), (2, 28, 12, 0), (3, 31, 12, 0)]),
    ],
)
def test_it_keeps_its_local_time(olga, clock, repeat, first, zone, starts):
    clock.move_to(utc(2027, 1, 1))
    day, at = first.split()
    series = make_series(olga, repeat=repeat, first_day=day, local_time=at, zone=zone)
    for start in starts:
        assert series.tournaments.scheduled().get().starts_at == utc(2027, *start)
        clock.move_to(utc(2027, *start))
        running.meet_tournament_deadlines()
        schedule_the_next_of_each_series()
        schedule_the_next_of_each_series()


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"zone": "Mars/Olympus"}, "zone"),
        ({"zone": "../../etc/passwd"}, "zone"),
        ({"first_day": "0001-01-01"}, "first_day"),
        ({"first_day": "2021-01-01"}, "future"),
        ({"local_time": "25:00"}, "local_time"),
        ({"repeat": "daily", "duration_s": 25 * 3600}, "over by"),
    ],
)
def test_a_wrong_timetable_is_refused(olga, wrong, named):
    made = client_for(olga).post("/api/v1/series/", {**OPEN, **weekly(**wrong)})
    assert named in answer_of(made, 400)["detail"]


def test_a_zone_may_be_typed_loosely(olga):
    assert make_series(olga, zone=" america/new york ").zone == "America/New_York"


def test_a_season_counts_each_players_best_and_follows_a_void_both_ways(
    olga, alice, bob, root, clock
):
    clock.move_to(utc(2027, 3, 10))
    series = make_series(olga, best_of=2)
    hold(series, clock, alice, bob)
    bobs, _ = hold(series, clock, bob, alice)
    hold(series, clock, bob, alice)
    assert season_of(series) == [(1, "bob", 200), (2, "alice", 150)]
    act(root, "void", bobs)
    assert season_of(series) == [(1, "alice", 200), (2, "bob", 150)]
    act(root, "restore", bobs)
    act(root, "ban", bob)
    assert season_of(series) == [(1, "alice", 200)]
    act(root, "reinstate", bob)

    hold(series, clock, alice)
    assert season_of(series) == [(1, "alice", 100)]
    assert season_of(series, season="2027-02-01") == [(1, "bob", 200), (2, "alice", 150)]
    page = client_for().get(f"/series/{series.code}/").text
    assert "January to March 2027" in page
    assert "April to June 2027" in page


def test_a_new_site_has_two_series_and_an_empty_tournament_leaves_nothing(db, clock):
    migration = import_module("games.tournaments.migrations.0003_the_sites_own_series")
    migration.add_a_daily_and_a_weekly_series(apps, None)
    clock.move_to(utc(2027, 5, 4, 9))
    for day in (4, 5, 8, 30):
        for hour in (9, 10):
            clock.move_to(utc(2027, 5, day, hour))
            for _ in range(2):
                schedule_the_next_of_each_series()
                running.meet_tournament_deadlines()
        shown = [(it.name, it.phase) for it in Tournament.objects.order_by("name", "starts_at")]
        daily = [("Daily three", "running"), ("Daily three", "scheduled")]
        assert shown == [*daily, ("Friday rounds", "scheduled")]
        assert Deal.objects.count() == 3 + 3 + 5


def test_editing_moves_the_next_one_and_stopping_cancels_it(olga, alice, clock):
    series, client = make_series(olga), client_for(olga)
    path = f"/api/v1/series/{series.code}/"
    event = Cup(olga, alice, code=series.tournaments.get().code, clock=clock)
    answer_of(client.patch(path, {"local_time": "20:30", "deals": 4, "name": "Later"}))
    moved = series.tournaments.get()
    assert (moved.code, moved.name, moved.deals.count()) == (event.code, "Later", 4)
    assert moved.starts_at.time() == time(20, 30)

    assert answer_of(client.post(f"{path}stop/"))["stopped"]
    assert refusal_of(client.patch(path, {"deals": 1})) == (409, "wrong_phase")
    clock.shift(30 * 24 * 3600)
    schedule_the_next_of_each_series()
    assert series.tournaments.get().phase == "cancelled"


def test_it_goes_on_after_one_is_cancelled_but_not_after_its_organiser_is_banned(olga, root, clock):
    series = make_series(olga)
    Cup(olga, code=series.tournaments.get().code).do(olga, "cancel")
    clock.shift(2 * 24 * 3600)
    schedule_the_next_of_each_series()
    assert series.tournaments.scheduled().count() == 1
    act(root, "ban", olga)
    clock.shift(7 * 24 * 3600)
    schedule_the_next_of_each_series()
    assert Series.objects.get().stopped_at == timezone.now()


def test_the_feed_foretells_starts_and_keeps_their_identity(olga, clock):
    clock.move_to(utc(2027, 3, 1))
    name = "Tea; cards, and\\ more"
    series = make_series(olga, name=name, description="A\nEND:VEVENT", zone="Europe/London")

    def events(path=f"/series/{series.code}/calendar.ics"):
        calendar = icalendar.Calendar.from_ical(client_for().get(path).content)
        assert {event["summary"] for event in calendar.events} == {name}
        return {event.start: str(event["uid"]) for event in calendar.events}

    before = events()
    assert events("/tournaments/calendar.ics") == before
    assert {utc(2027, 3, 23, 18), utc(2027, 3, 30, 17)} < before.keys()
    clock.move_to(utc(2027, 3, 2, 18, 1))
    schedule_the_next_of_each_series()
    assert before.items() < events().items()
    assert min(before).date() == date(2027, 3, 2)


def test_a_private_clubs_feed_takes_the_key_of_someone_who_is_still_a_member(olga, alice):
    club = create_club(owner=olga, name="Hidden", joining="invite")
    membership = club.memberships.create(player=alice)
    series = make_series(olga, club=club.slug)
    feed = re.search(r'data-feed="(.*?)"', client_for(alice).get(f"/series/{series.code}/").text)[1]
    assert client_for().get(feed).status_code == 200
    assert client_for().get(feed[:-1]).status_code == 404
    membership.delete()
    assert client_for().get(feed).status_code == 404
