import pytest

from accounts import friends
from games.races.models import ChatMessage
from games.races.services.chat import set_hidden
from games.races.services.invitations import waiting_invitations
from tests.support.players import client_for
from tests.support.races import Room


def said(room, viewer=None):
    return [message["text"] for message in room.get(viewer, "chat/").json()["results"]]


def test_chat_is_one_line_of_plain_text(alice):
    room = Room(alice)
    room.do(alice, "chat", text="<b>good</b>\n\tluck \u202e\x07👩‍👧")
    assert said(room) == ["<b>good</b> luck 👩‍👧"]


@pytest.mark.parametrize("text", ["", "  ", "\x07", "x" * 301, "\0", "\ud800", None, ["hi"]])
def test_bad_chat_is_a_400(alice, text):
    assert Room(alice).post(alice, "chat", text=text).status_code == 400


def test_chat_has_a_rate_limit(alice, rate_limits):
    room = Room(alice)
    answers = [room.post(alice, "chat", text="hello") for _ in range(9)]
    assert [answer.status_code for answer in answers] == [201] * 8 + [429]
    assert int(answers[-1]["Retry-After"]) <= 10


def test_a_muted_player_is_told_so(alice):
    alice.is_muted = True
    alice.save()
    assert Room(alice).post(alice, "chat", text="hello").json()["code"] == "muted"


def test_chat_follows_a_rematch_and_can_be_hidden(alice, bob):
    room = Room(alice, bob, deal=1).run().finish(alice, bob)
    room.do(bob, "chat", text="Again?")
    following = Room.at(room.do(alice, "rematch")["code"])
    assert said(following) == ["Again?"]
    set_hidden(message=ChatMessage.objects.get(), hidden=True)
    assert said(following) == []


class TestBlocking:
    @pytest.fixture(autouse=True)
    def _alice_blocks_bob(self, alice, bob):
        friends.befriend(user=alice, other=bob)
        friends.befriend(user=bob, other=alice)
        assert client_for(alice).post("/api/v1/blocks/bob/").json()["relation"] == "blocked"

    def test_he_cannot_join_her_room(self, alice, bob):
        assert Room(alice).post(bob, "join").status_code == 403

    def test_he_cannot_invite_her(self, bob):
        assert client_for(bob).post("/api/v1/challenges/", {"username": "alice"}).status_code == 403
        assert not bob.hosted_races.exists()

    def test_he_cannot_reach_her_in_another_rooms_chat(self, alice, bob, carol):
        room = Room(carol, alice, bob)
        room.do(bob, "chat", text="hello")
        assert (said(room, alice), said(room, carol)) == ([], ["hello"])


def test_an_invitation_waits_until_it_is_answered(alice, bob):
    friends.befriend(user=alice, other=bob)
    friends.befriend(user=bob, other=alice)
    room = Room.at(
        client_for(alice).post("/api/v1/challenges/", {"username": "BOB"}).json()["code"]
    )
    assert [invitation["code"] for invitation in waiting_invitations(bob)] == [room.code]
    room.do(bob, "decline")
    assert waiting_invitations(bob) == []
    room.do(alice, "invite", username="bob")
    assert len(waiting_invitations(bob)) == 1
    room.do(bob, "join")
    assert waiting_invitations(bob) == []
