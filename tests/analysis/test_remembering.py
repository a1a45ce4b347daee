"""Help is never forgotten, and checking it reads few rows however much there is."""

import random
from dataclasses import replace
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.models import User
from games.analysis import help as solver_help
from games.analysis import pool
from games.analysis.help import mark_games_after_help, record_help
from games.analysis.matching import KEYS_IN_COMMON, Cards
from games.analysis.models import Assistance, AssistanceKey
from games.analysis.text import write_board
from games.engine import ALL_DEALS, Card, Position, deal
from games.records.services import new_game
from tests.analysis.samples import post
from tests.analysis.test_fairness import DISGUISES, is_assisted, sign_in
from tests.support.players import client_for, start, win

RENAMINGS = ["CDHS", "CHDS", "SDHC", "SHDC", "DCSH", "DSCH", "HCSD", "HSCD"]


def mirrored(number):
    opening = deal(number)
    return replace(opening, columns=opening.columns[::-1])


def ask_about(client, position):
    assert post(client, "analysis/", board=write_board(position)).status_code == 200


def deals_as_assisted(client, number):
    return is_assisted(post(client, "games/", deal=number).json()["id"])


@st.composite
def disguises(draw):
    """Cut short, renamed, shuffled and with cards exchanged: on both sides of still matching."""
    number, chooser = draw(st.integers(1, ALL_DEALS[-1])), random.Random(draw(st.integers()))
    names = str.maketrans("CDHS", draw(st.sampled_from(RENAMINGS)))
    shortest = draw(st.integers(0, 7))
    columns = [
        [
            Card.parse(str(card).translate(names))
            for card in column[: shortest + chooser.randrange(3)]
        ]
        for column in deal(number).columns
    ]
    places = [(column, row) for column in columns for row in range(len(column))]
    for _ in range(draw(st.integers(0, len(places) // 2))):
        (one, i), (other, j) = chooser.sample(places, 2)
        one[i], other[j] = other[j], one[i]
    chooser.shuffle(columns)
    return Cards(number), Cards.of(None, Position.opening(columns))


@settings(max_examples=600)
@given(disguises())
def test_a_deal_finds_the_keys_of_every_layout_that_matches_it(pair):
    dealt, layout = pair
    sought = dealt.sought_keys()
    found = sum(key in sought for key in layout.stored_keys())
    assert found >= KEYS_IN_COMMON or not layout.match(dealt)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(disguises())
def test_a_new_game_is_marked_exactly_when_its_deal_matches(alice, pair):
    dealt, layout = pair
    Assistance.objects.all().delete()
    record_help(player=alice, cards=layout)
    mark_games_after_help([game := new_game(player=alice, deal=dealt.deal)])
    assert game.assisted == layout.match(dealt)


def help_with_layouts(player, numbers):
    """As `record_help` would, but sooner."""
    rows = Assistance.objects.bulk_create(
        Assistance(player=player, layout=mirrored(number).encode()) for number in numbers
    )
    keys = [
        (row.pk, player.pk, key) for row in rows for key in Cards(None, row.layout).stored_keys()
    ]
    with connection.cursor() as cursor:
        for first in range(0, len(keys), 5000):
            cursor.execute(
                'INSERT INTO analysis_assistancekey (assistance_id, player_id, "key") VALUES '
                + ", ".join(map(str, keys[first : first + 5000]))
            )


@pytest.mark.parametrize(("layouts", "most_rows"), [(10, 1), (2000, 12)])
def test_the_oldest_help_is_found_with_one_query_and_few_rows(alice, bob, layouts, most_rows):
    record_help(player=alice, cards=Cards.of(None, mirrored(9000)))
    help_with_layouts(alice, range(10_001, 10_000 + layouts))
    read = []

    def note(instance, **_):
        read.append(instance)

    post_init.connect(note, Assistance)
    for number in range(9000, 9010):
        games = [new_game(player=player, deal=number) for player in (alice, bob)]
        read.clear()
        with CaptureQueriesContext(connection) as queries:
            mark_games_after_help(games)
        assert [game.assisted for game in games] == [number == 9000, False]
        assert len(queries) == 1
        assert games[0].assisted <= len(read) <= most_rows


@pytest.mark.parametrize("disguise", DISGUISES)
def test_help_on_a_deal_marks_a_later_game_on_its_disguise(alice, disguise):
    record_help(player=alice, cards=Cards(617))
    assert start(alice, None, layout=DISGUISES[disguise]).assisted
    assert not start(alice, None, layout=mirrored(618)).assisted


def test_a_visitor_with_much_help_becomes_a_guest_and_takes_it_all_along(alice, monkeypatch):
    monkeypatch.setattr(solver_help, "KEPT_IN_SESSION", 2)
    record_help(player=alice, cards=Cards.of(None, mirrored(2)))
    client = client_for()
    for number in (1, 2, 1):
        ask_about(client, mirrored(number))
    assert not User.objects.filter(is_guest=True).exists()
    for number in (3, 4):
        ask_about(client, mirrored(number))
    assert "assistance" not in client.session
    assert deals_as_assisted(client, 1)

    sign_in(client, alice)
    assert [start(alice, n).assisted for n in range(1, 6)] == [True] * 4 + [False]
    assert Assistance.objects.count() == 4
    assert not AssistanceKey.objects.exclude(player=alice).exists()


def test_help_from_before_the_guest_was_made_marks_the_accounts_win(alice):
    ask_about(client := client_for(), mirrored(1))
    game = win(alice, 1)
    post(client, "games/", deal=2)
    sign_in(client, alice)
    assert is_assisted(game.id)


@pytest.fixture
def meanwhile(monkeypatch):
    """`meanwhile(action)` runs it during the next search, as another tab would."""
    place = pool.place

    def arrange(action):
        def after_the_action(*args):
            monkeypatch.setattr(pool, "place", place)
            action()
            return place(*args)

        monkeypatch.setattr(pool, "place", after_the_action)

    return arrange


@pytest.mark.parametrize("other_tab", ["analysis/", "games/"])
def test_a_visitors_two_tabs_lose_no_help(db, meanwhile, other_tab):
    post(client := client_for(), "analysis/", deal=3)
    meanwhile(lambda: post(client, other_tab, deal=2))
    ask_about(client, mirrored(1))
    assert [deals_as_assisted(client, n) for n in (1, 2, 3)] == [True, other_tab != "games/", True]
    assert User.objects.count() == 1


@pytest.mark.parametrize("first", ["analysis/", "games/"])
def test_help_is_withheld_from_someone_who_signs_in_during_the_search(alice, meanwhile, first):
    post(client := client_for(), first, deal=3)
    meanwhile(lambda: sign_in(client, alice))
    answer = post(client, "analysis/", board=write_board(mirrored(1)))
    assert (answer.status_code, answer.json()["code"]) == (409, "changed")
    assert client.get("/api/v1/me/").json()["username"] == "alice"


def test_a_long_session_of_the_first_release_is_kept_whole(db):
    client, then = client_for(), (timezone.now() - timedelta(days=1)).isoformat()
    session = client.session
    numbered = [[number, "", then] for number in range(1, 211)]
    session["assistance"] = [[None, mirrored(9000).encode(), then], *numbered]
    session.save()
    ask_about(client, mirrored(9001))
    assert [deals_as_assisted(client, n) for n in (9000, 9001, 1, 9002)] == [True] * 3 + [False]
    assert Assistance.objects.count() == 212


def test_the_migration_indexes_the_help_of_the_first_release(alice):
    Assistance.objects.create(player=alice, layout=mirrored(9000).encode())
    Assistance.objects.create(player=alice, deal=617)
    import_module("games.analysis.migrations.0003_index_earlier_help").index_help(apps, None)
    assert start(alice, 9000).assisted
    assert start(alice, None, layout=mirrored(617)).assisted
