import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.leaderboards.support import get, lose, moderate
from tests.support.players import client_for, make_user, win

pytestmark = pytest.mark.usefixtures("commit_hooks", "noon")


def exported(name, viewer=None):
    response = client_for(viewer).get(f"/players/{name}/games.csv")
    return list(csv.DictReader(io.StringIO(response.getvalue().decode())))


def test_the_figures_and_what_their_averages_include(alice, client):
    for seconds in (300, 100, 200):
        moves = win(alice, seconds=seconds).moves
    win(alice, deal=2, seconds=5, assisted=True)
    lose(alice)

    stats = get("players/alice")
    assert (stats["played"], stats["won"], stats["win_rate"]) == (5, 4, 0.8)
    assert stats["time_ms"] == {"best": 100_000, "median": 200_000}
    assert stats["moves"] == {"best": moves, "median": moves}
    assert stats["classic_deals"] == [1]

    page = client.get("/players/alice/").text
    assert all(
        figure in page
        for figure in ("80%", "1:40.0", "median 3:20.0", "5 games in the past year · 1 day played")
    )
    assert "The win rate includes lost games" in page
    assert "Best and median are of ranked wins, so lost games are not included" in page


def test_a_guest_has_statistics_and_a_visitor_is_told_how_to_get_some(django_user_model):
    browser = client_for()
    assert "You need no account" in browser.get("/profile/").text

    browser.post("/api/v1/games/", {})
    win(django_user_model.objects.get(), seconds=61)

    page = browser.get("/profile/", follow=True).text
    assert "1:01.0" in page
    assert "Sign up to keep" in page


def test_the_history_is_newest_first_and_can_be_filtered_and_exported(alice):
    won, lost = win(alice, seconds=75), lose(alice, deal=2, picked=True)

    def shown(**query):
        return [line["id"] for line in get("players/alice/games", **query)["results"]]

    assert shown() == [lost.id, won.id]
    assert (shown(result="won"), shown(result="lost"), shown(page=2)) == ([won.id], [lost.id], [])
    columns = ("game", "deal", "kind", "result", "time_ms")
    assert [tuple(row[name] for name in columns) for row in exported("alice")] == [
        (lost.id, "2", "picked", "abandoned", ""),
        (won.id, "1", "chosen", "won", "75000"),
    ]


def test_only_its_player_sees_a_private_game_and_nobody_its_number(alice, bob):
    game = win(alice, 617, private_until=timezone.now() + timedelta(hours=1), secret_deal=True)

    assert exported("alice", bob) == get("players/alice/games", bob)["results"] == []
    assert [(row["game"], row["deal"]) for row in exported("alice", alice)] == [(game.id, "")]
    assert 'class="won"' not in client_for(alice).get("/players/alice/deals/1/").text


def test_only_its_player_learns_that_a_result_is_held(alice):
    moderate(win(alice), "held")
    assert exported("alice", alice)[0]["note"] == "awaiting review"
    assert exported("alice")[0]["note"] == ""


def test_the_map_marks_won_deals_and_offers_the_next(alice):
    for deal in (1, 2, 617):
        win(alice, deal)
    client = client_for(alice)

    profile = client.get("/players/alice/").text
    assert '<path class="won" d="M0 0h2M16 15h1"/>' in profile
    assert "Play the next: #3" in profile
    assert client.get("/players/alice/deals/1/").text.count(', won"') == 3
    assert "11982, impossible" in client.get("/players/alice/deals/11001/").text


def test_a_name_in_any_script_or_case_finds_its_player(client):
    win(make_user("Žofie"))
    assert "/players/%C5%BDofie/" in client.get("/leaderboards/wins/").text
    response = client.get("/players/žOFIE/games.csv")
    assert response["Content-Disposition"].endswith("freecell-%C5%BDofie.csv")


@pytest.mark.parametrize("path", ["nobody/", "bob/", "bob/games.csv", "%00/", "alice/deals/2/"])
def test_unknown_and_banned_players_have_no_pages(alice, bob, client, path):
    bob.is_active = False
    bob.save()
    assert client.get(f"/players/{path}").status_code == 404


def test_exports_are_rate_limited(alice, client, rate_limits):
    statuses = [client.get("/players/alice/games.csv").status_code for _ in range(61)]
    assert statuses == [200] * 60 + [429]
