from accounts import friends
from games.races.services.finishing import cancel
from tests.support.players import client_for
from tests.support.races import Room


def test_a_rematch_is_one_race_for_all_and_brings_the_room_along(alice, bob, carol):
    room = Room(alice, bob, carol, deal=1, time_limit_s=300).run().finish(alice, bob, carol)
    room.do(carol, "leave")
    following = room.do(bob, "rematch")
    assert room.do(alice, "rematch")["code"] == following["code"] == room.seen_by()["next"]
    assert [entrant["username"] for entrant in following["entrants"]] == ["alice", "bob"]
    assert (following["host"], following["time_limit_s"]) == ("alice", 300)
    assert (following["phase"], following["deal"]) == ("lobby", None)


def test_the_others_need_not_wait_for_one_who_walked_away(alice, bob, carol):
    room = Room(alice, bob, carol, deal=1).run().finish(bob, carol)
    assert room.post(alice, "rematch").json()["code"] == "still_playing"
    following = Room.at(room.do(bob, "rematch")["code"])
    following.do(carol, "ready")
    assert following.host == bob
    assert following.run().seen_by()["phase"] == room.seen_by()["phase"] == "running"


def test_there_is_no_rematch_from_the_lobby(alice, bob):
    assert Room(alice, bob).post(alice, "rematch").status_code == 409


def test_a_rematch_that_expired_can_be_asked_for_again(alice, bob):
    room = Room(alice, bob, deal=1).run().finish(alice, bob)
    expired = Room.at(room.do(alice, "rematch")["code"])
    cancel(race=expired.race, reason="Idle.")
    assert room.do(bob, "rematch")["phase"] == "lobby"


def next_deal(room, other):
    following = Room.at(room.do(room.host, "rematch")["code"])
    following.do(other, "ready")
    return following.run(deal=1)


def score(room):
    match = room.seen_by()["match"]
    return {row["username"]: row["wins"] for row in match["score"]}, match["winners"]


def test_a_match_keeps_score_until_someone_has_a_majority(alice, bob):
    first = Room(alice, bob, best_of=3).run(deal=1).finish(alice)
    assert first.post(alice, "rematch").status_code == 409
    first.finish(bob)
    assert score(first) == ({"alice": 1, "bob": 0}, [])
    second = next_deal(first, bob).finish(bob, alice)
    third = next_deal(second, bob).finish(bob, alice)
    assert score(third) == ({"alice": 1, "bob": 2}, ["bob"])
    assert score(first) == ({"alice": 1, "bob": 0}, [])

    fresh = next_deal(third, bob)
    assert (fresh.seen_by()["round"], score(fresh)) == (1, ({"alice": 0, "bob": 0}, []))


def test_a_cancelled_deal_of_a_match_is_played_again(alice, bob):
    first = Room(alice, bob, best_of=3).run()
    cancel(race=first.race, reason="Interrupted.")
    assert first.do(alice, "rematch")["round"] == 1


def test_a_removal_holds_in_the_rematch_until_the_host_invites_them(alice, bob, carol):
    first = Room(alice, bob, carol, deal=1)
    first.do(alice, "remove", username="carol")
    following = Room.at(first.run().finish(alice, bob).do(alice, "rematch")["code"])
    assert following.post(carol, "join").json()["code"] == "removed"
    assert following.post(carol, "chat", text="Hello").json()["code"] == "removed"

    friends.befriend(user=alice, other=carol)
    friends.befriend(user=carol, other=alice)
    following.do(alice, "invite", username="carol")
    assert following.do(carol, "join")["you"] == "carol"


def test_a_removed_racer_cannot_come_back_through_the_race_before(alice, bob, carol):
    first = Room(alice, bob, carol, deal=1).run().finish(alice, bob, carol)
    following = Room.at(first.do(alice, "rematch")["code"])
    following.do(alice, "remove", username="carol")
    assert first.post(carol, "chat", text="Hello").json()["code"] == "removed"
    assert first.post(carol, "rematch").json()["code"] == "removed"
    cancel(race=following.race, reason="Idle.")
    assert first.post(carol, "rematch").json()["code"] == "removed"
    assert [seat["username"] for seat in first.do(bob, "rematch")["entrants"]] == ["alice", "bob"]


def test_a_removed_guest_does_not_come_back_by_signing_in(alice, bob):
    room, client = Room(alice), client_for()
    guest = client.post(f"/api/v1/races/{room.code}/join/").json()["you"]
    room.do(alice, "remove", username=guest)
    client.force_login(bob)
    assert room.post(bob, "join").json()["code"] == "removed"


def test_a_racer_whom_the_host_has_blocked_opens_no_rematch(alice, bob):
    room = Room(alice, bob, deal=1).run().finish(alice, bob)
    friends.block(user=alice, other=bob)
    assert room.post(bob, "rematch").json()["code"] == "not_welcome"
    assert room.seen_by()["next"] is None
