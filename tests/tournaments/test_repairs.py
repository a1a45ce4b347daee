"""Holds, voids, bans, signing in, export and deletion."""

import json
import random
from functools import partial

import pytest

from accounts.models import User
from accounts.services import delete_account
from common.errors import ConflictError
from games.records.models import Game
from games.records.services import ending, playing
from games.tournaments.models import Entry
from games.tournaments.models.entries import Result
from games.tournaments.seasons import trophies_of
from games.tournaments.services import running
from games.tournaments.services.results import place_everyone
from tests.moderation.support import act
from tests.site.test_lock_order import sign_in
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, make_user
from tests.support.threads import at_once
from tests.support.tournaments import ROUNDS, make_series


def trophies(player):
    return [entry.rank for entry in trophies_of(player, None)]


@pytest.mark.parametrize("terms", [{}, ROUNDS], ids=["open", "rounds"])
@pytest.mark.parametrize("is_over", [False, True])
def test_voids_bans_and_bars_repair_the_standings_both_ways(
    cup, alice, bob, carol, root, terms, is_over
):
    event = cup(alice, bob, carol, **terms).start()
    game, *_ = (event.play(player, seconds=10 + n) for n, player in enumerate((alice, bob, carol)))
    if is_over:
        event.run_out()
    before = event.table("rank", "won", "points")
    assert [row[:2] for row in before] == [("alice", 1), ("bob", 2), ("carol", 3)]
    for action, thing, undo in (
        ("void", game, "restore"),
        ("ban", alice, "reinstate"),
        ("bar", alice, "unbar"),
    ):
        act(root, action, thing)
        assert event.table("rank", "points")[0] == ("bob", 1, 3 if terms else 0)
        assert (trophies(alice), trophies(bob)) == ([], [1] if is_over else [])
        act(root, undo, thing)
        assert event.table("rank", "won", "points") == before
        assert trophies(alice) == ([1] if is_over else [])


def test_a_held_win_scores_once_cleared_and_is_not_knocked_out_meanwhile(
    cup, alice, bob, carol, root, settings
):
    event = cup(alice, bob, carol, **ROUNDS, knockout=True).start()
    settings.FREECELL_FAIR_PLAY = True
    held = event.play(alice)
    settings.FREECELL_FAIR_PLAY = False
    event.win_round(bob, carol)
    assert event.table("points", "out_after") == [
        ("bob", 3, None),
        ("alice", 0, None),
        ("carol", 2, 1),
    ]
    act(root, "clear", held)
    assert event.table("points") == [("alice", 3), ("bob", 2), ("carol", 1)]


@pytest.mark.parametrize("terms", [{}, ROUNDS], ids=["open", "rounds"])
def test_a_win_whose_process_died_counts_even_after_the_end(cup, alice, bob, terms, monkeypatch):
    event = cup(bob, alice, **{**terms, "deals": 1}).start()
    with monkeypatch.context() as patch:
        patch.setattr(playing, "finish", lambda game: None)
        event.play(alice)
    event.play(bob, seconds=5)
    event.clock.shift(4000)
    running.meet_tournament_deadlines()
    assert trophies(bob) == [1]
    ending.finish_overdue_games()
    assert (trophies(alice), trophies(bob)) == ([1], [2])


def test_a_guests_entry_follows_them_into_an_account(cup, alice):
    guest = make_user("Guest-one", is_guest=True)
    event = cup(alice, guest, visibility="link").start()
    event.play(guest)
    running_game = event.play(guest, moves=2)
    sign_in(guest, alice)
    assert event.table("won") == [("alice", 1)]
    assert event.game_of(alice) == running_game


def test_nobody_gets_two_attempts_by_playing_as_a_guest_too(cup, alice):
    guest = make_user("Guest-one", is_guest=True)
    event = cup(alice, guest, visibility="link").start()
    event.play(guest)
    own = event.play(alice, moves=1)
    sign_in(guest, alice)
    assert event.table("won") == [("alice", 0)]
    assert list(alice.games.all()) == [own]


def test_export_has_it_all_and_deletion_moves_nobody_else(cup, olga, bob):
    over = cup(olga, bob).start()
    over.play(olga), over.play(bob, seconds=9)
    over.run_out()
    coming, series = cup(olga, bob), make_series(olga)
    data = json.loads(client_for(olga).get("/accounts/data/").getvalue())
    assert [(it["code"], it["rank"]) for it in data["tournaments"]] == [
        (over.code, 1),
        (coming.code, None),
    ]
    assert (len(data["tournaments_organised"]), len(data["series_organised"])) == (3, 1)

    delete_account(user=olga)
    assert [row["name"] for row in over.seen_by()["standings"]] == ["Deleted player", "bob"]
    assert [row["name"] for row in coming.start().seen_by()["standings"]] == ["bob"]
    assert not series.tournaments.exists()


@pytest.mark.parametrize("terms", [{}, ROUNDS], ids=["open", "rounds"])
def test_all_at_once_nothing_deadlocks_and_entries_equal_their_games(postgres, cup, caplog, terms):
    chance = random.Random(12)
    roots = [make_user(f"root{n}", is_staff=True, is_superuser=True) for n in range(3)]
    players = [make_user(f"player{n}") for n in range(9)]
    guest = make_user("Guest-one", is_guest=True)
    event = cup(*players, guest, **{**terms, "deals": 4, "visibility": "link"}).start()
    for number in range(3):
        able = chance.sample(players[: 9 - number], 4)
        games = [event.game_of(player) for player in able]
        won = event.play(able[0])
        at_once(
            *(partial(event.ask, player, "next") for player in (able[0], able[0], guest)),
            *(
                partial(
                    playing.play_moves,
                    player_id=g.player_id,
                    game_id=g.pk,
                    version=0,
                    moves=WINNING_LINES[g.deal],
                )
                for g in games[1:]
            ),
            partial(act, roots[0], "void", won),
            partial(act, roots[1], "bar", User.objects.get(pk=able[1].pk)),
            partial(sign_in, guest, able[2]),
            partial(delete_account, user=players[8 - number]),
            partial(running.advance, event.tournament),
        )
        event.let_pass(300).let_pass(20)
    event.run_out().let_pass(30)
    assert not caplog.records, "a step that deadlocks is logged, not raised"
    stored = list(Entry.objects.order_by("pk").values())
    place_everyone(event.tournament)
    assert list(Entry.objects.order_by("pk").values()) == stored
    noted = [result[:5] for entry in Entry.objects.all() for result in entry.results.values()]
    assert sorted(noted) == sorted(Result.of(game)[:5] for game in Game.objects.all())


def test_a_moderator_does_not_judge_a_rival(cup, alice, root):
    event = cup(alice, root, **ROUNDS).start()
    game = event.play(alice)
    for action, thing in (("void", game), ("ban", alice)):
        with pytest.raises(ConflictError, match="tournament"):
            act(root, action, thing)
    event.run_out()
    with pytest.raises(ConflictError, match="another moderator"):
        act(root, "void", game)
    assert act(root, "ban", alice)
