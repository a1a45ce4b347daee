from datetime import timedelta

import pytest

from common.days import DAY, today
from games import engine, solver
from games.records import services as records
from games.records.models import Game
from games.tournaments.daily import draw_the_next_daily, start_daily
from games.tournaments.models import Daily
from tests.leaderboards.support import get, moderate, names, win_daily
from tests.support.lines import WINNING_LINES
from tests.support.players import PASSWORD, client_for, play, start, win

pytestmark = pytest.mark.usefixtures("commit_hooks", "noon")

SECRET = 7_312_645_981


def next_day(noon, deal=617):
    noon.shift(DAY)
    return Daily.objects.create(day=today(), deal=deal)


def test_everyone_gets_one_winnable_deal_drawn_at_random(alice, bob, noon):
    first, second = (client_for(player).post("/api/v1/daily/") for player in (alice, bob))
    noon.shift(DAY)
    tomorrows = client_for().post("/api/v1/daily/")

    assert first.status_code == second.status_code == tomorrows.status_code == 201
    assert first.json()["columns"] == second.json()["columns"] != tomorrows.json()["columns"]
    for drawn in Daily.objects.all():
        assert solver.judge(engine.deal(drawn.deal)) == solver.Verdict.WINNABLE


def test_looking_draws_no_deal_and_makes_no_guest(client, django_user_model):
    assert "Play today’s deal" in client.get("/daily/").text
    assert get("daily")["attempt"] == "none"
    assert not Daily.objects.filter(day=today()).exists()
    assert not django_user_model.objects.exists()


def test_tomorrows_deal_is_drawn_in_the_last_hour_and_shown_to_nobody(client, noon):
    tomorrow = today() + DAY
    drawn = Daily.objects.filter(day=tomorrow)
    draw_the_next_daily()
    assert not drawn.exists()

    noon.shift(timedelta(hours=11, minutes=5))
    draw_the_next_daily()
    deal = drawn.get().deal
    draw_the_next_daily()
    assert str(tomorrow) not in client.get("/daily/").text
    for path in (f"/daily/{tomorrow}/", f"/api/v1/daily/{tomorrow}/"):
        assert client.get(path).status_code == 404

    noon.shift(timedelta(hours=1))
    assert client_for().post("/api/v1/daily/").status_code == 201
    assert Game.objects.get().deal == deal


def test_there_is_one_attempt_however_it_ended(alice, daily):
    client = client_for(alice)
    game = client.post("/api/v1/daily/").json()
    assert client.post("/daily/play/").url == f"/games/{game['id']}/"

    start(alice, deal=2)
    again = client.post("/api/v1/daily/")

    assert (again.status_code, again.json()["id"]) == (200, game["id"])
    assert get("daily", alice)["attempt"] == "lost"


def test_the_number_leaves_the_server_only_when_the_day_is_over(alice, noon):
    day = Daily.objects.create(day=today(), deal=SECRET).day
    game = play(start_daily(player=alice)[0], ["1a"])
    records.abandon(game)
    paths = [
        *(f"/daily/{day}/", f"/api/v1/daily/{day}/", f"/games/{game.id}/", "/players/alice/"),
        *("/players/alice/games/", "/players/alice/games.csv", "/api/v1/players/alice/games/"),
    ]

    def revealing(viewer):
        return [path for path in paths if b"%d" % SECRET in client_for(viewer).get(path).getvalue()]

    assert revealing(alice) == revealing(None) == []
    noon.shift(DAY)
    assert revealing(alice) == revealing(None) == paths


def test_a_win_is_on_the_days_board_at_once_and_its_replay_the_next_day(alice, bob, daily, noon):
    game = win_daily(alice)
    pages = ["/daily/", "/leaderboards/", "/leaderboards/wins/", "/players/alice/games.csv"]

    assert get(f"leaderboards/daily/{daily.day}")["results"][0]["game"] is None
    assert names("daily/2027-03-10") == ["alice"]
    assert names("deals/617") == get("players/alice", alice)["classic_deals"] == []
    assert not any(game.id.encode() in client_for(bob).get(page).getvalue() for page in pages)

    noon.shift(DAY)
    assert get(f"leaderboards/daily/{daily.day}")["results"][0]["game"] == game.id
    assert names("deals/617") == ["alice"]
    assert get("players/alice")["classic_deals"] == [617]


def test_playing_todays_number_publishes_nothing_and_spends_the_first_attempt(alice, daily):
    preview = win(alice, deal=617)
    assert client_for().get(f"/api/v1/games/{preview.id}/record/").status_code == 404

    attempt = win_daily(alice)

    assert names(f"daily/{daily.day}") == names("deals/617") == []
    assert "Only a first attempt" in get(f"games/{attempt.id}/standing", alice)["detail"]


def test_a_win_after_midnight_counts_for_the_deal_but_not_the_day(alice, daily, noon):
    game, _ = start_daily(player=alice)
    noon.shift(timedelta(hours=12))
    play(game, WINNING_LINES[617])

    assert (names(f"daily/{daily.day}"), names("deals/617")) == ([], ["alice"])
    assert get(f"daily/{daily.day}", alice)["attempt"] == "unranked"


def test_the_daily_streak_needs_a_win_every_day(alice, daily, noon):
    def streak():
        return tuple(get("daily", alice)["streak"].values())

    win_daily(alice)
    next_day(noon, deal=1)
    assert streak() == (1, 1), "it lives while today's can still be won"
    second = win_daily(alice)
    assert streak() == (2, 2)

    moderate(second, "voided")
    assert streak() == (0, 1)
    moderate(second, "counted")

    next_day(noon, deal=2)
    next_day(noon, deal=5)
    assert streak() == (0, 2)
    win_daily(alice)
    assert streak() == (1, 2)


def test_the_result_to_share_is_short_and_gives_nothing_away(alice, daily, noon):
    game, _ = start_daily(player=alice)
    noon.move_to(game.started_at + timedelta(seconds=151.4), tick=False)
    game = play(game, WINNING_LINES[617])

    expected = f"♠ FreeCell daily, 10 Mar 2027\n⏱ 2:31.4 · {game.moves} moves · no undo"
    assert get("daily", alice)["share_text"] == expected


def test_the_calendar_marks_each_day_and_links_those_that_had_a_deal(alice, daily, noon):
    win_daily(alice)
    next_day(noon, deal=1)
    records.abandon(start_daily(player=alice)[0])
    noon.shift(DAY)
    next_day(noon, deal=2)

    page = client_for(alice).get("/daily/").text

    for day, attempt in [(10, "won"), (11, "lost"), (13, "none")]:
        assert f'href="/daily/2027-03-{day}/" data-attempt="{attempt}"' in page
    assert "/daily/2027-03-12/" not in page
    assert "/daily/2027-03-14/" not in page


@pytest.mark.parametrize(
    ("turns", "stands"),
    [
        ([("guest", 1), ("account", None)], "account"),
        ([("guest", None), ("account", None)], "account"),
        ([("account", None), ("guest", None)], "account"),
        ([("guest", 1), ("account", 1)], "account"),
        ([("account", 1), ("guest", None)], "account"),
        ([("guest", None), ("account", 1)], "guest"),
    ],
    ids=str,
)
def test_the_accounts_attempt_stands_unless_only_an_earlier_one_won(alice, daily, turns, stands):
    """Each plays that many moves, or wins."""
    browsers, games = {"guest": client_for(), "account": client_for(alice)}, {}
    for who, moves in turns:
        game = Game.objects.get(pk=browsers[who].post("/api/v1/daily/").json()["id"])
        games[who] = play(game, WINNING_LINES[617][:moves])
    form = {"login": "alice", "password": PASSWORD}
    browsers["guest"].post("/accounts/login/", form, format="multipart")

    assert set(alice.games.values_list("pk", "status")) == {
        (g.pk, g.status) for g in games.values()
    }
    assert get("daily", alice)["game"] == games[stands].id
    board = get(f"leaderboards/daily/{daily.day}")["results"]
    assert [row["time_ms"] for row in board] == [games[stands].time_ms] * (
        games[stands].status == "won"
    )


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/daily/2027-03-11/", 404),
        ("/daily/2027-02-30/", 404),
        ("/daily/0001-01-01/", 404),
        ("/api/v1/leaderboards/daily/9999-12-31/", 404),
        ("/daily/?month=March", 400),
        ("/daily/?month=0001-01", 200),
        ("/daily/?month=9999-12", 200),
        ("/daily/2027-03-01/", 200),
    ],
)
def test_odd_days_and_months(client, path, status):
    assert client.get(path).status_code == status


def test_a_suspended_player_cannot_start_it(alice, daily):
    alice.suspended_until = daily.ends_at
    alice.save()
    response = client_for(alice).post("/daily/play/")
    assert (response.status_code, alice.games.count()) == (403, 0)
    assert "suspended until" in response.text


def test_the_form_gives_up_a_game_only_once_it_has_shown_the_cost(alice, daily):
    client, running = client_for(alice), play(start(alice, 617), ["8a"])
    question = client.post("/daily/play/").text
    assert "Giving it up counts as a loss." in question
    assert f'name="give_up" value="{running.id}"' in question
    assert alice.games.get().status == "playing"

    answer = client.post("/daily/play/", {"give_up": running.id}, format="multipart")
    assert answer.url == alice.games.get(status="playing", kind="daily").get_absolute_url()
