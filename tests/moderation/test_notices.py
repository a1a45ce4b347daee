from django.test import Client

from accounts.models import User
from accounts.services import delete_account, export_data, sign_out_everywhere
from games.moderation.models import Notice, Report
from games.races.services.chat import say
from tests.leaderboards.support import win_daily
from tests.moderation.support import act, browser_of, complain
from tests.support.players import PASSWORD, client_for, win
from tests.support.races import Remote, Room


def test_a_player_who_was_away_is_told_on_every_page_until_they_read_it(alice, bob, moderator):
    act(moderator, "void", win(alice), "A <script>.")
    told = "A moderator has voided your win on deal 1. Reason: A &lt;script&gt;."
    client = browser_of(alice)

    assert told in client.get("/play/").text
    assert told in client.get("/leaderboards/").text
    assert "voided" not in browser_of(bob).get("/notices/").text
    notices = client.get("/notices/").text
    assert "Reason: A &lt;script&gt;." in notices
    assert moderator.username not in notices
    assert told not in client.get("/play/").text


def test_a_dismissed_report_is_not_passed_on(alice, bob, moderator):
    act(moderator, "dismiss", complain(bob, alice))
    assert not Notice.objects.exists()


def test_a_notice_keeps_a_secret_deal_secret(alice, moderator, monkeypatch):
    monkeypatch.setattr("games.tournaments.daily.pick_winnable_deal", lambda: 617)
    act(moderator, "void", win_daily(alice))
    assert "your win on the daily deal of" in Notice.objects.get().text


def test_a_banned_player_learns_why_in_their_old_session_or_at_sign_in(alice, moderator):
    revoked = browser_of(alice)
    sign_out_everywhere(user=alice)
    old_session = browser_of(alice)
    act(moderator, "ban", alice, "Scripts.")

    def sign_in(password):
        form = {"login": "alice", "password": password}
        return Client().post("/accounts/login/", form, follow=True).text

    assert "Scripts." in old_session.get("/").text
    assert "Scripts." in old_session.get("/notices/").text
    assert "Scripts." in sign_in(PASSWORD)
    assert "Scripts." not in sign_in("a guess")
    assert "Scripts." not in revoked.get("/notices/").text


def test_a_guest_is_told_too(moderator):
    client = client_for()
    client.post("/api/v1/games/", {})
    guest = User.objects.get(is_guest=True)
    for action in ("mute", "ban"):
        act(moderator, action, guest, f"Time to {action}.")
        assert f"Time to {action}." in client.get("/").text


def test_notices_and_reports_are_exported_and_forgotten(alice, bob, moderator):
    act(moderator, "mute", complain(bob, alice, "Rude"), "Insults.")
    assert next(export_data(user=alice)["notices"])["reason"] == "Insults."
    assert next(export_data(user=bob)["reports"])["text"] == "Rude"

    delete_account(user=alice)
    assert (Notice.objects.count(), Report.objects.get().reported_name) == (0, "")


def test_decisions_reach_open_sockets(server, alice, bob, moderator):
    """Through the server's own admin: without Redis, news does not cross between processes."""
    room, desk = Room(alice, bob), Remote(server, moderator)
    message = say(race=room.race, player=bob, text="Boo")

    def decide(path, action):
        form = {"action": action, "reason": "Rudeness.", "hours": 1}
        headers = {"X-CSRFToken": desk.http.cookies["csrftoken"]}
        assert desk.http.post(f"/admin/{path}/", data=form, headers=headers).status_code == 302

    bobs, race_path = Remote(server, bob), f"/ws/races/{room.code}/"
    with (
        Remote(server, alice).socket(race_path) as watching,
        bobs.socket(race_path) as racing,
        bobs.socket("/ws/me/") as browsing,
    ):
        watching.expect_race()
        racing.expect_race()
        browsing.expect("hello")

        decide(f"races/chatmessage/{message.pk}/change", "hide")
        watching.expect("chat_changed")
        assert browsing.expect("notice")["text"].endswith("“Boo”. Reason: Rudeness.")

        decide(f"accounts/user/{bob.pk}/review", "rename")
        watching.expect_race(lambda race: race["entrants"][1]["username"].startswith("Player-"))

        decide(f"accounts/user/{bob.pk}/review", "ban")
        browsing.expect("notice", lambda notice: "banned" in notice["text"])
        assert (racing.close_code(), browsing.close_code()) == (4401, 4401)
        watching.expect_race(lambda race: len(race["entrants"]) == 1)

        decide(f"races/race/{room.race.pk}/change", "cancel_race")
        watching.expect_race(lambda race: race["phase"] == "cancelled")
