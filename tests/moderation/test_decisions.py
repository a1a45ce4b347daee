from datetime import timedelta

import pytest
import time_machine
from django.db import IntegrityError, transaction
from django.utils import timezone

from common.errors import ConflictError, ForbiddenError, MalformedError
from games.moderation.actions import PROCEDURES
from games.moderation.models import Case, Decision, Notice
from games.moderation.models.log import AppendOnlyError
from games.moderation.services import deciding
from games.races.models import Entrant, Rating
from games.races.services.chat import say
from games.records.models import Game
from tests.leaderboards.support import names, values
from tests.moderation.support import act, complain
from tests.support.players import client_for, make_user, start, win
from tests.support.races import Room
from tests.support.threads import at_once

hooks = pytest.mark.usefixtures("commit_hooks")


@pytest.fixture
def contest(alice, bob, commit_hooks):
    """Bob has beaten the others in a rated race, and they have raced again without him."""
    carol = make_user("carol")
    room = Room(alice, bob, carol).run(deal=1).finish(bob, alice, carol)
    Room(alice, carol).run(deal=2).finish(carol, alice)
    return room


def standings(room):
    return {
        "board": names("deals/1"),
        "places": room.column("place"),
        "ratings": dict(Rating.objects.filter(races__gt=0).values_list("player__username", "mu")),
        "changes": list(Entrant.objects.values_list("rating_before", "rating_after")),
    }


def test_banning_a_cheat_and_lifting_the_ban_repairs_everything_both_ways(contest, bob, moderator):
    before = standings(contest)
    assert before["places"] == {"bob": 1, "alice": 2, "carol": 3}

    act(moderator, "ban", bob)
    banned = standings(contest)
    assert banned["board"] == ["alice", "carol"]
    assert banned["places"] == {"bob": None, "alice": 1, "carol": 2}
    assert banned["ratings"].keys() == {"alice", "carol"}
    assert banned["ratings"]["alice"] != before["ratings"]["alice"]

    act(moderator, "reinstate", bob)
    assert standings(contest) == before


def test_voiding_and_restoring_a_race_result(contest, bob, moderator):
    before, game = standings(contest), contest.game_of(bob)

    act(moderator, "void", game)
    voided = standings(contest)
    assert (voided["board"], voided["places"]["alice"]) == (["alice", "carol"], 1)
    assert "bob" not in voided["ratings"]
    assert Game.objects.get(pk=game.pk).log == game.log

    act(moderator, "restore", game)
    assert standings(contest) == before


def test_barring_takes_ranks_and_rating_but_leaves_places_and_play(contest, bob, moderator):
    before = standings(contest)

    act(moderator, "bar", bob)
    barred = standings(contest)
    assert (barred["board"], barred["places"]) == (["alice", "carol"], before["places"])
    assert "bob" not in barred["ratings"]
    assert client_for(bob).post("/api/v1/games/", {}).status_code == 201

    act(moderator, "unbar", bob)
    assert standings(contest) == before


@hooks
def test_voiding_and_restoring_repairs_a_streak(alice, moderator):
    games = [win(alice, deal, picked=True) for deal in (1, 2, 5)]
    act(moderator, "void", games[1])
    assert values("streak") == values("wins") == {"alice": 2}
    act(moderator, "restore", games[1])
    assert values("streak") == values("wins") == {"alice": 3}


def test_all_held_results_are_voided_at_once_and_restored_singly(alice, moderator, fair_play):
    first, _ = win(alice, 1, seconds=1), win(alice, 2, seconds=1)
    win(alice, 5)

    act(moderator, "void_held", first)
    assert sorted(alice.games.values_list("standing", flat=True)) == ["counted", "voided", "voided"]
    assert not Case.objects.waiting().exists()

    act(moderator, "restore", first)
    assert values("wins") == {"alice": 2}


def test_a_held_result_keeps_its_case_open_until_it_is_decided(alice, moderator, fair_play):
    game = win(alice, seconds=1)
    with pytest.raises(ConflictError):
        act(moderator, "dismiss", game)
    act(moderator, "ban", game)
    assert Case.objects.waiting().count() == 1
    act(moderator, "void", game)
    assert not Case.objects.waiting().exists()


def test_muting_and_hiding(alice, bob, moderator):
    room = Room(alice, bob)
    message = say(race=room.race, player=bob, text="Boo")

    act(moderator, "hide", message)
    act(moderator, "mute", bob)
    assert "Boo" not in room.get(alice, "chat/").text
    assert room.post(bob, "chat", text="Boo again").json()["code"] == "muted"

    act(moderator, "show", message)
    act(moderator, "unmute", bob)
    assert "Boo" in room.get(alice, "chat/").text
    room.do(bob, "chat", text="Sorry")


def test_a_suspension_ends_by_itself_or_by_a_moderator(alice, moderator):
    def deal():
        return client_for(alice).post("/api/v1/games/", {})

    with pytest.raises(MalformedError):
        act(moderator, "suspend", alice)
    act(moderator, "suspend", alice, length=timedelta(days=1))
    assert deal().json()["code"] == "suspended"
    with time_machine.travel(timezone.now() + timedelta(days=1, seconds=1)):
        assert deal().status_code == 201

    act(moderator, "reinstate", alice)
    assert deal().status_code == 201


@hooks
def test_nobody_waits_for_a_banned_or_suspended_racer(alice, bob, moderator):
    carol = make_user("carol")
    running, lobby = Room(alice, bob).run(deal=1).finish(alice), Room(carol, alice)

    act(moderator, "ban", bob)
    act(moderator, "suspend", carol, length=timedelta(hours=1))

    assert running.race.phase == "finished"
    assert (lobby.race.host, list(lobby.column("ready"))) == (alice, ["alice"])


def test_cancelling_a_race_tells_every_racer(alice, bob, moderator):
    room = Room(alice, bob).run(deal=1)
    act(moderator, "cancel_race", room.race, "The deal leaked.")

    assert room.seen_by()["phase"] == "cancelled"
    assert "The deal leaked." in room.race.cancel_reason
    assert {notice.player for notice in Notice.objects.all()} == {alice, bob}


@pytest.mark.parametrize("action", PROCEDURES)
def test_every_action_needs_a_reason(alice, moderator, action):
    with pytest.raises(MalformedError):
        act(moderator, action, alice, reason=" \n")


def test_the_log_says_who_what_when_and_why_and_cannot_be_changed(alice, bob, moderator):
    case, began = complain(bob, alice), timezone.now()
    act(moderator, "mute", case, "Spam.")

    entry = Decision.objects.get()
    assert (entry.moderator, entry.action, entry.reason) == (moderator, "mute", "Spam.")
    assert (entry.player, entry.case, entry.created_at >= began) == (alice, case, True)
    log = Decision.objects.all()
    for change in (entry.save, entry.delete, log.delete, lambda: log.update(reason="None")):
        with pytest.raises(AppendOnlyError):
            change()
    with pytest.raises(IntegrityError, match="rules_only_hold"), transaction.atomic():
        Decision.objects.create(moderator=None, action="ban", player=alice, reason="Too fast.")


def test_without_its_log_entry_nothing_happens(alice, moderator, monkeypatch):
    monkeypatch.setattr(deciding, "log", lambda **entry: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        act(moderator, "ban", alice)
    alice.refresh_from_db()
    assert alice.is_active


def test_who_may_act_on_whom(alice, bob, moderator, root):
    colleague = make_user("colleague", is_staff=True)
    for actor, thing in [
        (bob, alice),
        (colleague, alice),
        (moderator, colleague),
        (moderator, win(colleague)),
        (moderator, root),
        (moderator, moderator),
    ]:
        with pytest.raises(ForbiddenError):
            act(actor, "mute", thing)
    with pytest.raises(ConflictError):
        act(root, "ban", root)

    act(root, "suspend", moderator, length=timedelta(hours=1))
    with pytest.raises(ForbiddenError):
        act(moderator, "mute", alice)


def test_a_game_in_play_has_no_result_to_void(alice, moderator):
    with pytest.raises(ConflictError):
        act(moderator, "void", start(alice))


def test_two_moderators_at_once_decide_once(postgres, alice, moderator, root):
    game = win(alice)

    def voiding_by(actor):
        return lambda: act(actor, "void", Game.objects.get(pk=game.pk))

    outcomes = at_once(voiding_by(moderator), voiding_by(root))
    assert {type(outcome) for outcome in outcomes} == {Decision, ConflictError}
