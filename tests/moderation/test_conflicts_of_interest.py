"""Nobody decides what they stand to gain by, superusers included."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from common.errors import ConflictError, ForbiddenError
from games.moderation.models import Decision
from games.records.models import Game
from tests.moderation.support import act, browser_of, complain
from tests.support.players import make_user, win
from tests.support.races import Room
from tests.support.threads import at_once

AN_HOUR = timedelta(hours=1)


@pytest.fixture(params=["moderator", "root"])
def staff(request, db):
    return request.getfixturevalue(request.param)


def assert_refused(staff, actions, thing):
    for action in actions.split():
        with pytest.raises(ConflictError) as refusal:
            act(staff, action, thing, length=AN_HOUR)
        assert refusal.value.code == "conflict_of_interest"


def test_a_racer_cannot_cancel_their_race(alice, staff):
    room = Room(alice, staff).run(deal=1)
    client, path = browser_of(staff), f"/admin/races/race/{room.race.pk}/change/"

    page = client.get(path).text
    assert "You are in this race, so you cannot cancel it." in page
    assert 'value="cancel_race"' not in page
    client.post(path, {"action": "cancel_race", "reason": "I am losing."})
    assert room.race.phase == "running"

    room.do(staff, "leave")
    assert_refused(staff, "cancel_race", room.race)


def test_a_racer_cannot_remove_an_opponent_but_can_mute_them(alice, staff):
    room = Room(alice, staff).run(deal=1)
    assert_refused(staff, "ban suspend bar", alice)
    act(staff, "mute", alice)
    assert room.game_of(alice).status == "playing"


def test_nor_with_the_user_form(alice, root):
    Room(alice, root).run(deal=1)
    answer = browser_of(root).post(f"/admin/accounts/user/{alice.pk}/change/", {"username": alice})
    assert "You are racing alice" in answer.text
    assert not Decision.objects.exists()


def test_nor_between_the_deals_of_a_match(alice, moderator):
    room = Room(alice, moderator, best_of=3).run(deal=1).finish(alice, moderator)
    following = Room.at(room.do(alice, "rematch")["code"])
    assert_refused(moderator, "suspend", alice)
    assert_refused(moderator, "cancel_race", following.race)


def test_a_defeat_cannot_be_undone_by_a_ban_that_day(alice, bob, staff):
    Room(alice, bob, staff).run(deal=1).finish(alice, staff, bob)
    assert_refused(staff, "ban bar", alice)
    act(staff, "suspend", alice, length=AN_HOUR)
    act(staff, "ban", bob)
    with time_machine.travel(timezone.now() + 25 * AN_HOUR):
        assert act(staff, "ban", alice).player.is_banned


def test_a_rivals_result_is_for_another_moderator(alice, staff):
    other = make_user("other", is_staff=True, is_superuser=True)
    game = Room(alice, staff).run(deal=1).finish(alice, staff).game_of(alice)
    complain(staff, game)
    assert_refused(staff, "void dismiss", game)
    Game.objects.filter(pk=game.pk).update(standing="held")
    assert_refused(staff, "clear void void_held", game)
    assert_refused(staff, "void_held", alice)
    act(other, "void", game)
    assert_refused(staff, "restore", game)
    assert act(staff, "void", win(alice, 2)).game.standing == "voided"


def test_a_superuser_does_not_judge_their_own_case(alice, root, fair_play):
    other = make_user("other", is_staff=True, is_superuser=True)
    act(other, "mute", root)
    assert_refused(root, "clear", win(root, seconds=1))
    assert_refused(root, "dismiss unmute", complain(alice, root))
    assert_refused(root, "cancel_race", Room(root, alice).run(deal=2).race)


def test_two_superusers_cannot_ban_each_other_at_once(postgres, root):
    other = make_user("other", is_staff=True, is_superuser=True)
    outcomes = at_once(lambda: act(root, "ban", other), lambda: act(other, "ban", root))
    assert {type(outcome) for outcome in outcomes} == {Decision, ForbiddenError}
