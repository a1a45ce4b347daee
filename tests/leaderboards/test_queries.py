"""The number of queries a page makes, which must not depend on how many rows it shows."""

import pytest

from accounts.models import Friendship
from games.leaderboards import services
from games.moderation.services.examining import examine
from games.records.services import ending
from tests.leaderboards.support import lose, rate, win_daily
from tests.support.players import client_for, make_user, win

pytestmark = pytest.mark.usefixtures("commit_hooks")

# Each includes two for the session and its user, and a page one for unread notices.
# A board's page and a profile have one for clubs.
QUERIES = {
    "/leaderboards/": 11,
    "/leaderboards/?deal=1": 6,
    "/leaderboards/?deal=1&page=2": 8,
    "/leaderboards/?deal=1&scope=friends&by=moves&no_undo=1&period=week": 7,
    "/leaderboards/rating/": 5,
    "/leaderboards/streak/?page=2": 7,
    "/leaderboards/wins/?period=today": 5,
    "/daily/": 11,
    "/players/player0/": 24,
    "/players/player0/games/": 6,
    "/players/player0/games.csv": 6,
    "/players/player0/deals/1/": 6,
    "/in-order/": 5,
    "/api/v1/in-order/": 4,
    "/api/v1/leaderboards/deals/1/": 3,
    "/api/v1/players/player0/games/": 5,
}


@pytest.mark.parametrize("size", [1, 4])
def test_pages_make_a_fixed_number_of_queries(daily, size, django_assert_num_queries):
    players = [make_user(f"player{n}") for n in range(size)]
    for player in players:
        win(player, picked=True)
        lose(players[0], deal=2)
        win_daily(player)
        rate(player, 1700, 60, 10, daily.ends_at)
    Friendship.objects.bulk_create(
        Friendship(asker=players[0], asked=friend, accepted=True) for friend in players[1:]
    )
    client = client_for(players[0])

    for path, count in QUERIES.items():
        with django_assert_num_queries(count, info=path):
            answer = client.get(path)
            assert (answer.status_code, bool(answer.getvalue())) == (200, True)


def test_recording_a_game_does_not_read_the_earlier_ones(alice, daily, django_assert_num_queries):
    for _ in range(3):
        win(alice)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ending, "STEPS", [examine])
        game = win(alice)

    with django_assert_num_queries(7) as queries:
        services.count_on_the_boards(game)

    assert not any("records_game" in query["sql"] for query in queries)
