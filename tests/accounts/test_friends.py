import pytest

from accounts import friends, presence
from tests.support.players import client_for, make_user


def relations(user):
    people = client_for(user).get("/api/v1/friends/").json()["results"]
    return {other["username"]: other["relation"] for other in people}


def ask(user, name):
    return client_for(user).post(f"/api/v1/friends/{name}/")


def test_a_request_is_accepted_and_the_friend_removed(alice, bob):
    ask(alice, "BOB")
    assert (relations(alice), relations(bob)) == ({"bob": "asked"}, {"alice": "asking"})
    ask(alice, "bob")
    assert relations(alice) == {"bob": "asked"}
    ask(bob, "alice")
    assert (relations(alice), relations(bob)) == ({"bob": "friend"}, {"alice": "friend"})
    client_for(bob).delete("/api/v1/friends/alice/")
    assert relations(alice) == relations(bob) == {}


def test_a_block_ends_the_friendship_unseen_and_stops_requests_until_lifted(alice, bob):
    ask(alice, "bob")
    ask(bob, "alice")
    client_for(alice).post("/api/v1/blocks/bob/")
    assert (relations(alice), relations(bob)) == ({"bob": "blocked"}, {})
    assert ask(bob, "alice").status_code == 403
    client_for(alice).delete("/api/v1/blocks/bob/")
    assert ask(bob, "alice").status_code == 200


def test_only_a_friend_sees_who_is_online(alice, bob):
    def online():
        return client_for(alice).get("/api/v1/friends/bob/").json()["online"]

    here = presence.arrive(bob, "site")
    ask(alice, "bob")
    assert online() is None
    ask(bob, "alice")
    assert online() is True
    presence.depart(here)
    assert online() is False


def test_search_finds_signed_up_players_by_the_start_of_their_name(alice, bob):
    make_user("Bobbie")
    make_user("bobbed", is_active=False)
    make_user("bobcat", is_guest=True)

    def found(start):
        answer = client_for(alice).get("/api/v1/players/", {"q": start})
        return [other["username"] for other in answer.json()["results"]]

    assert found("BO") == ["bob", "Bobbie"]
    assert found("ali") == found("%") == []


@pytest.mark.parametrize(("name", "status"), [("alice", 422), ("nobody", 404)])
def test_a_request_needs_another_player(alice, name, status):
    assert ask(alice, name).status_code == status


def test_the_number_of_friends_has_a_limit(alice, bob, monkeypatch):
    monkeypatch.setattr(friends, "MAX_FRIENDS", 1)
    ask(alice, make_user("carol").username)
    assert ask(alice, "bob").json()["code"] == "too_many"


def test_a_guest_can_see_and_undo_a_block_also_after_signing_in(alice, bob):
    carol, client = make_user("carol"), client_for()
    client.post("/api/v1/games/", {"deal": 1})
    for name in ("alice", "bob", "carol"):
        client.post(f"/api/v1/blocks/{name}/")
    client.delete("/api/v1/blocks/bob/")
    listed = client.get("/api/v1/friends/").json()["results"]
    assert [other["username"] for other in listed] == ["alice", "carol"]
    client.force_login(carol)
    assert relations(carol) == {"alice": "blocked"}
