import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import Group, Permission
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import presence
from games.moderation.models import BlockedName, Case, Decision, Flag
from games.moderation.overview import overview_for
from games.races.models import Entrant
from games.races.services.chat import say
from games.races.services.lobby import create_race
from games.records.models import Game
from tests.leaderboards.support import names, win_daily
from tests.moderation.support import act, browser_of, complain
from tests.site.routes import every_route
from tests.support.players import PASSWORD, client_for, make_user, start, win
from tests.support.races import Room

pytestmark = pytest.mark.usefixtures("commit_hooks")

QUEUE, LOG = "/admin/moderation/case/", "/admin/moderation/decision/"
USERS, GAMES = "/admin/accounts/user/", "/admin/records/game/"
LISTS = [QUEUE, LOG, USERS, GAMES, "/admin/races/race/", "/admin/races/chatmessage/"]


def edit(editor, user, **fields):
    form = {"username": user.username, **fields}
    return browser_of(editor).post(f"{USERS}{user.pk}/change/", form)


def test_one_queue_holds_reports_and_flags_and_a_case_is_decided_on_its_page(
    alice, bob, moderator, fair_play
):
    game = win(alice, seconds=1)
    case, other = complain(bob, game, "Look <b>here</b>"), complain(alice, bob)
    desk = browser_of(moderator)
    assert list(desk.get(QUEUE).context["cl"].result_list) == [case, other]
    assert list(desk.get(QUEUE, {"source": "rules"}).context["cl"].result_list) == [case]

    page = desk.get(case.get_absolute_url()).text
    for part in ("Inhuman pace", "Look &lt;b&gt;here", 'id="record"', "<rect", "Recent games"):
        assert part in page
    assert "Give a reason." in desk.post(case.get_absolute_url(), {"action": "clear"}).text

    form = {"action": "clear", "reason": "Learnt by heart."}
    assert other.get_absolute_url() in desk.post(case.get_absolute_url(), form, follow=True).text
    assert "does not apply now" in desk.post(case.get_absolute_url(), form).text
    assert names("deals/1") == ["alice"]
    assert list(desk.get(QUEUE, {"state": "decided"}).context["cl"].result_list) == [case]
    assert "Learnt by heart." in desk.get(LOG).text


def test_an_admin_signs_in_finds_a_user_and_deactivates_them(alice, root):
    won, running, player = win(alice), start(alice, 2), client_for(alice)
    desk = Client()
    desk.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert f"{USERS}{alice.pk}/change/" in desk.get(USERS, {"q": "ALI"}).text
    for term in (won.id, "alic", "1", f" https://example.org/games/{won.id}/?x=1 "):
        assert won in desk.get(GAMES, {"q": term}).context["cl"].result_list
    assert 'name="is_active"' in desk.get(f"{USERS}{alice.pk}/change/").text

    assert desk.post(f"{USERS}{alice.pk}/change/", {"username": "alice"}).status_code == 302
    move = {"version": 0, "moves": ["1a"]}
    assert player.post(f"/api/v1/games/{running.id}/moves/", move).status_code in (403, 404)
    assert names("deals/1") == names("wins") == []

    edit(root, alice, is_active="on", reason="A mistake.")
    assert names("deals/1") == ["alice"]
    assert [(d.moderator, d.action, d.reason) for d in Decision.objects.all()] == [
        (root, "reinstate", "A mistake."),
        (root, "ban", "An administrator changed the account."),
    ]


def test_the_admins_sign_in_shares_the_sites_limit(root, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "3/5m/key"}
    cache.clear()

    def sign_in(password):
        return Client().post("/admin/login/", {"username": "root", "password": password})

    assert sign_in(PASSWORD).status_code == 302
    sign_in("a guess")
    sign_in("another")
    Client().post("/accounts/login/", {"login": "root", "password": "a third"})
    assert "Too many failed login attempts" in sign_in(PASSWORD).text


def test_the_user_form_logs_rights_and_names_and_refuses_what_it_must(alice, bob, root):
    group = Group.objects.get(name="Moderators")
    edit(root, alice, is_active="on", groups=[group.pk], username="alicia")
    assert [d.summary for d in Decision.objects.all()] == [
        "Change rights (from none to staff, Moderators)",
        "Force a rename (from alice to alicia)",
    ]
    alice.refresh_from_db()
    assert browser_of(alice).get(QUEUE).status_code == 200

    assert "too like it" in edit(root, alice, is_active="on", username="B0B").text
    assert "lock yourself out" in edit(root, root, is_staff="on").text
    assert browser_of(root).post(f"{USERS}{bob.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_suspended_superuser_edits_nobody(alice, root):
    other = make_user("other", is_staff=True, is_superuser=True)
    act(root, "suspend", other, length=timedelta(hours=1))
    assert edit(other, alice).status_code == 403


def test_a_superuser_adds_a_user(root):
    form = {"username": "newt", "password1": PASSWORD, "password2": PASSWORD}
    assert browser_of(root).post(f"{USERS}add/", form).status_code == 302
    assert (
        "too like it"
        in browser_of(root).post(f"{USERS}add/", form | {"username": "ne\u051dt"}).text
    )


def test_a_moderator_cannot_raise_their_rights_even_with_djangos_permissions(alice, moderator):
    moderator.user_permissions.set(Permission.objects.all())
    desk, group = browser_of(moderator), Group.objects.get()

    edit(moderator, moderator, is_active="on", is_staff="on", is_superuser="on")
    edit(moderator, alice, is_active="on", is_staff="on")
    for path in (
        f"{USERS}add/",
        f"{USERS}{alice.pk}/password/",
        f"/admin/auth/group/{group.pk}/change/",
    ):
        assert desk.post(path, {"name": "Owners"}).status_code == 403

    moderator.refresh_from_db()
    alice.refresh_from_db()
    assert (moderator.is_superuser, alice.is_staff, alice.is_active) == (False, False, True)


def test_a_moderator_sees_neither_addresses_nor_complaints_about_staff(alice, moderator, root):
    carol = make_user("carol", email="carol@example.org")
    case, desk = complain(alice, moderator, "Unfair"), browser_of(moderator)

    assert "carol@" not in desk.get(USERS).text + desk.get(f"{USERS}{carol.pk}/change/").text
    assert not desk.get(USERS, {"q": "example.org"}).context["cl"].result_list
    assert desk.get(USERS, {"email__startswith": "c"}).status_code == 400
    assert desk.get(case.get_absolute_url()).status_code == 404
    assert "Unfair" not in desk.get(f"{USERS}{moderator.pk}/review/").text
    assert "Unfair" in browser_of(root).get(case.get_absolute_url()).text
    assert (
        desk.post(f"{USERS}{root.pk}/review/", {"action": "ban", "reason": "x"}).status_code == 403
    )


def test_no_form_edits_a_result_or_the_log_even_for_a_superuser(alice, root):
    game, entry, desk = win(alice), act(root, "mute", alice), browser_of(root)

    desk.post(f"{GAMES}{game.id}/change/", {"standing": "voided", "time_ms": 1})
    assert Game.objects.values_list("standing", "time_ms").get() == ("counted", 90_000)
    for path in (
        f"{GAMES}{game.id}/delete/",
        f"{LOG}{entry.pk}/change/",
        f"{LOG}{entry.pk}/delete/",
    ):
        assert desk.post(path, {"post": "yes", "reason": "None"}).status_code == 403
    assert desk.get(f"{LOG}{entry.pk}/change/").status_code == 200


def test_staff_learn_nothing_about_a_deal_that_they_could_still_play(alice, bob, moderator):
    room = Room(alice, bob, moderator).run(deal=617).finish(alice)
    desk, page = browser_of(moderator), f"{GAMES}{room.game_of(alice).id}/change/"

    assert 'id="record"' not in desk.get(page).text
    assert "deal 617" not in desk.get(page).text.lower()
    assert not desk.get(GAMES, {"q": "617"}).context["cl"].result_list
    assert desk.get(GAMES, {"deal__gt": "600"}).status_code == 400

    room.finish(moderator)
    assert 'id="record"' in desk.get(page).text


def test_no_page_shows_a_secret_number_that_someone_has_dealt(alice, bob, moderator, monkeypatch):
    monkeypatch.setattr("games.tournaments.daily.pick_winnable_deal", lambda: 617)
    earlier, daily = win(make_user("carol"), 617), win_daily(alice)
    Game.objects.filter(pk=earlier.pk).update(deal=1)  # Its own number is rightly in the list.
    Room(alice, bob).run(deal=31415)
    by_number = [win(bob, 617), start(bob, 31415)]
    cases = [complain(moderator, game) for game in (daily, *by_number)]
    Flag.objects.create(case=cases[0], rule="copy", evidence="A copy.", original=earlier)
    act(moderator, "mute", by_number[0])

    desk = browser_of(moderator)
    for path in ("/admin/", *LISTS, *(case.get_absolute_url() for case in cases)):
        page = desk.get(path).text
        assert not re.search(r"(>|deal |&quot;deal&quot;: |\"deal\": )(617|31415)\b", page, re.I)
    assert earlier.id not in desk.get(cases[0].get_absolute_url()).text
    for number in (617, 31415):
        assert not desk.get(GAMES, {"q": number}).context["cl"].result_list
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert "bob’s win on deal 617" in desk.get(QUEUE).text


@pytest.mark.parametrize("role", ["moderator", "root"])
def test_every_page_is_closed_to_suspended_staff(request, role):
    staff, other = request.getfixturevalue(role), make_user("other", is_superuser=True)
    desk, names_blocked = browser_of(staff), BlockedName.objects.count()
    act(other, "suspend", staff, length=timedelta(hours=1))

    values = dict.fromkeys(("pk", "id", "object_id"), other.pk) | {"app_label": "moderation"}
    routes = [route for route in every_route() if route.pattern.startswith("/admin/")]
    assert len(routes) > 50
    for route in routes:
        if route.pattern != "/admin/login/":
            send = getattr(desk, route.method.lower())
            answer = send(route.path(values), {"text": "turnip", "match": "word"})
            assert (answer.status_code, "You are suspended" in answer.text) == (403, True), route
    assert BlockedName.objects.count() == names_blocked

    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assert desk.get(QUEUE).status_code == 200


def test_each_section_has_a_name_of_its_own(root):
    sections = [str(app["name"]) for app in browser_of(root).get("/admin/").context["app_list"]]
    assert sections.count("Accounts") == 1
    assert len(sections) == len(set(sections))


def test_a_win_that_is_not_examined_yet_is_shown_and_left_to_the_rules(alice, moderator):
    game, desk = win(alice, standing="pending"), browser_of(moderator)
    assert game in desk.get(GAMES, {"standing__exact": "pending"}).context["cl"].result_list
    page = desk.get(f"{GAMES}{game.id}/change/").text
    assert "Not examined yet" in page
    assert 'value="void"' not in page


def test_a_race_may_have_no_host_and_nobody_in_it(alice, bob, moderator):
    race = create_race(entrants=[Entrant(player=alice), Entrant(player=bob)])
    empty, desk = create_race(entrants=[]), browser_of(moderator)
    assert race.code in desk.get("/admin/races/race/").text
    assert "Nobody is in this race" in desk.get(f"/admin/races/race/{empty.pk}/change/").text

    path = f"/admin/races/race/{race.pk}/change/"
    assert [choice["action"] for choice in desk.get(path).context["choices"]] == ["cancel_race"]
    desk.post(path, {"action": "cancel_race", "reason": "A mistake."})
    assert f"Race {race.code}" in desk.get(LOG).text
    assert (alice.notices.count(), bob.notices.count()) == (1, 1)


def test_the_pages_are_closed_to_players_and_to_other_staff(alice, bob):
    case = complain(alice, bob)
    for path in (*LISTS, case.get_absolute_url(), f"{USERS}{bob.pk}/review/"):
        assert browser_of(alice).get(path).status_code == 302
    clerk = browser_of(make_user("clerk", is_staff=True))
    assert clerk.get(case.get_absolute_url()).status_code == 403
    assert "Open reports" not in clerk.get("/admin/").text


def test_odd_addresses_and_searches_are_answered(moderator):
    desk = browser_of(moderator)
    for path in LISTS:
        for query in ({"q": "9" * 40}, {"q": "\0"}, {"q": "²'\"%"}, {"player": "x"}, {"p": "9"}):
            assert desk.get(path, query).status_code in (200, 302, 400)
    for path in (QUEUE, USERS, GAMES):
        for pk in ("nothing", "9" * 40, "%00"):
            assert desk.get(f"{path}{pk}/change/").status_code == 404


def test_the_overview(alice, bob, moderator, fair_play):
    carol = make_user("carol")
    win(carol, 2, seconds=1)
    Room(alice, bob).run(deal=1)
    complain(alice, carol)
    complain(bob, carol)
    for player in (alice, alice, moderator, None):
        presence.arrive(player, "site")

    site = overview_for(moderator)
    assert (site.online, site.games, site.wins) == (4, 3, 1)
    assert (site.races, site.races_under_way) == (1, 1)
    assert (site.reports, site.held, site.waiting) == (2, 1, 2)


def test_pages_make_no_more_queries_as_the_site_fills(alice, bob, moderator, fair_play):
    room, desk = Room(alice, bob).run(deal=1).finish(alice, bob), browser_of(moderator)
    pages = ["/admin/", *LISTS, f"/admin/races/race/{room.race.pk}/change/"]

    def fill(name):
        reporter = make_user(name)
        for thing in (bob, win(bob, 2, seconds=1), say(race=room.race, player=bob, text="Boo")):
            case = complain(reporter, thing)
        act(moderator, "hide", case)

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert desk.get(path).status_code == 200
        return len(made)

    fill("carol")
    pages += [case.get_absolute_url() for case in Case.objects.all()]
    few = {path: queries(path) for path in pages}
    fill("dave")
    fill("erin")
    assert [path for path in pages if queries(path) > few[path]] == []
    assert max(few.values()) <= 31
