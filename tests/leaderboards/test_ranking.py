"""What all boards share: the tie rule, pages, friends and the viewer's own row."""

import pytest

from accounts.models import Friendship, User
from games.leaderboards import services
from games.leaderboards.boards import daily_board, deal_board, score_board
from games.leaderboards.models import Measure
from games.leaderboards.ranking import TIE_RULE
from games.races import ratings
from games.races.models import Rating
from tests.leaderboards.support import get, names, rate, values, win_daily
from tests.support.players import client_for, make_user, win
from tests.support.races import Room

pytestmark = pytest.mark.usefixtures("commit_hooks", "noon")


def befriend(one, other, accepted=True):
    Friendship.objects.create(asker=one, asked=other, accepted=accepted)


def test_equal_results_are_ordered_by_one_stated_rule_on_every_board(alice, bob, daily, noon):
    carol = make_user("carol")
    befriend(alice, bob)
    befriend(carol, alice)
    for minute, player in enumerate([carol, alice, bob]):
        noon.move_to(daily.ends_at.replace(day=10, hour=13, minute=minute), tick=False)
        win(player, seconds=90)
        win_daily(player)
        rate(player, 1700, 60, 10, player.games.first().ended_at)

    for board in ("deals/1", f"daily/{daily.day}", *Measure):
        for query in ({}, {"scope": "friends"}, {"by": "moves"}):
            assert names(board, alice, **query) == ["carol", "alice", "bob"], (board, query)
            assert get(f"leaderboards/{board}", alice, page=2, **query)["me"]["rank"] == 2
    for page in ("/leaderboards/?deal=1", "/daily/", "/leaderboards/wins/?scope=friends"):
        assert str(TIE_RULE) in client_for(alice).get(page).text


def test_pages_and_counted_ranks_agree_even_within_one_instant(daily, noon):
    noon.move_to(daily.ends_at.replace(day=10, hour=13), tick=False)
    players = [make_user(f"player{n}") for n in range(5)]
    for player, times in zip(players, [(60, 60), (50, 70), (60,), (80, 50), (60,)], strict=True):
        for seconds in times:
            win(player, seconds=seconds)
        win_daily(player)

    for board in (deal_board(1), daily_board(daily.day), score_board(Measure.WINS)):
        pages = [board.page(number, 2, None) for number in (1, 2, 3)]
        rows = [row for page in pages for row in page.rows]
        assert [page.has_next for page in pages] == [True, True, False]
        assert [row.rank for row in rows] == [1, 2, 3, 4, 5]
        assert {row.result.player: row.rank for row in rows} == {
            player: board.row_of(player).rank for player in players
        }


def test_my_rank_is_shown_with_a_link_to_my_page(daily):
    for n in range(27):
        player = User.objects.create(username=f"player{n}")
        rate(player, 1900 - n, 60, 10, daily.ends_at)

    top = client_for(player).get("/leaderboards/rating/").text
    assert "<strong>#27</strong>" in top
    assert 'href="?page=2">Go to my page' in top
    assert "player25" not in top
    assert "Go to my page" not in client_for(player).get("/leaderboards/rating/?page=2").text


def test_a_friends_board_holds_me_and_accepted_friends_only(alice, bob):
    asked, stranger = make_user("asked"), make_user("stranger")
    befriend(bob, alice)
    befriend(alice, asked, accepted=False)
    for seconds, player in enumerate([stranger, asked, bob, alice], 50):
        win(player, seconds=seconds)

    answer = get("leaderboards/deals/1", alice, scope="friends")
    assert [(row["rank"], row["username"]) for row in answer["results"]] == [
        (1, "bob"),
        (2, "alice"),
    ]
    assert names("deals/1", scope="friends") == []
    assert "Sign in to compare" in client_for().get("/leaderboards/?deal=1&scope=friends").text


def test_a_rating_is_listed_once_established_and_follows_a_rebuild(alice, bob):
    for player in (alice, bob):
        rate(player, 1500, 80, 9, player.date_joined)
    assert values("rating") == {}

    room = Room(alice, bob, visibility="public").run(deal=617).finish(bob)
    assert names("deals/617") == [], "the race is still running"
    room.finish(alice)

    assert names("deals/617") == names("rating") == ["bob", "alice"]
    assert values("rating") == {
        rating.player.username: rating.shown for rating in Rating.objects.all()
    }
    services.recount(player_id=bob.pk)
    assert names("rating") == ["bob", "alice"]
    assert "<polyline" in client_for().get("/players/bob/").text

    ratings.rebuild()
    assert values("rating") == {}, "only one race stands behind each rating"
    assert get("players/bob")["rating"]["provisional"] is True
