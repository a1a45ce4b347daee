"""A decision closes the reports that it answers, says so first, and does only what was shown."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from accounts.services import rename
from games.moderation.models import Case, Category, Report
from tests.moderation.support import act, browser_of, complain, form_on
from tests.support.players import client_for, make_user, win

AN_HOUR = timedelta(hours=1)


def waiting():
    reports = Report.objects.filter(closed_at=None, case__closed_at=None)
    return set(reports.values_list("category", flat=True))


def open_page(moderator, player):
    """Returns a function that decides on it."""
    client, path = browser_of(moderator), f"/admin/accounts/user/{player.pk}/review/"
    form = form_on(client, path) | {"reason": "I looked.", "hours": 1}
    return lambda action: client.post(path, form | {"action": action}, follow=True).text


def test_a_second_category_is_a_second_report(alice, bob, moderator):
    answers = [
        client_for(alice).post("/api/v1/reports/", {"player": "bob", "category": category})
        for category in ("spam", "cheating", "spam")
    ]
    first, second, repeated = (answer.json()["id"] for answer in answers)
    assert first == repeated != second
    page = browser_of(moderator).get(Case.objects.get().get_absolute_url()).text
    assert "Closes 2 reports (spam, cheating)." in page


@pytest.mark.parametrize(
    ("action", "closed"),
    [
        ("mute", {"abuse", "spam"}),
        ("suspend", {"abuse", "spam"}),
        ("bar", {"cheating"}),
        ("rename", {"name"}),
        ("ban", set(Category)),
        ("dismiss", set(Category)),
    ],
)
def test_each_action_closes_its_own_kind_of_report(alice, bob, moderator, action, closed):
    for category in Category:
        complain(alice, bob, category=category)
    act(moderator, action, bob, length=AN_HOUR)
    assert waiting() == set(Category) - closed
    assert Case.objects.waiting().exists() == bool(waiting())


def test_the_moderator_is_told_before_and_after(alice, bob, moderator):
    complain(alice, bob, category="abuse")
    case = complain(alice, bob, category="cheating")
    page = browser_of(moderator).get(case.get_absolute_url()).text
    assert "Closes 1 report (abuse). Leaves 1 report (cheating) waiting." in page
    assert "Still waiting: 1 report (cheating)." in open_page(moderator, bob)("mute")

    complain(alice, bob, "Again", category="abuse")
    act(moderator, "unmute", bob)
    assert waiting() == {"abuse", "cheating"}


def test_what_was_reported_after_the_page_opened_stays_waiting(alice, bob, moderator):
    complain(alice, bob, category="spam")
    complain(alice, bob, "Rude", category="abuse")
    decide = open_page(moderator, bob)
    complain(alice, bob, "And now threats", category="abuse")
    complain(make_user("carol"), bob, category="name")
    decide("dismiss")
    assert waiting() == {"abuse", "name"}


def test_voiding_held_wins_leaves_the_reports_about_the_player(alice, bob, moderator, fair_play):
    complain(alice, win(bob, seconds=1), category="cheating")
    case = complain(alice, bob, category="abuse")
    page = browser_of(moderator).get(case.get_absolute_url()).text
    assert "Closes their cases, with 1 report (cheating)." in page
    act(moderator, "void_held", bob)
    assert (waiting(), Case.objects.waiting().get()) == ({"abuse"}, case)


def test_an_old_page_does_no_more_than_it_showed(bob, moderator, root, fair_play):
    win(bob, seconds=1)
    act(root, "suspend", bob, length=AN_HOUR)
    decide = open_page(moderator, bob)
    act(root, "reinstate", bob)
    win(bob, 2, seconds=1)
    rename(user=bob, username="robert")
    act(root, "suspend", bob, length=100 * AN_HOUR)
    entries = bob.decisions.count()

    assert "They are called robert now" in decide("rename")
    for action in ("void_held", "suspend", "reinstate"):
        assert "was logged after you opened this page" in decide(action)
    assert bob.decisions.count() == entries
    assert "Done and logged" in open_page(moderator, bob)("reinstate")


def test_stored_reports_close_with_their_cases(alice, bob):
    decided, _ = complain(alice, bob), complain(bob, alice)
    Case.objects.filter(pk=decided.pk).update(closed_at=decided.opened_at)
    migration = import_module("games.moderation.migrations.0005_closed_reports_and_former_staff")
    migration.close_reports_with_their_cases(apps, None)
    assert [report.closed_at for report in Report.objects.all()] == [decided.opened_at, None]
