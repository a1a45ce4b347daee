import json

import pytest

from accounts import friends
from accounts.models import User
from tests.support.accounts import NEW_PASSWORD, signed_in, who
from tests.support.players import PASSWORD, win
from tests.support.races import Room

pytestmark = pytest.mark.usefixtures("commit_hooks")


@pytest.mark.parametrize(
    "path", ["/accounts/", "/accounts/data/", "/accounts/delete/", "/friends/"]
)
def test_a_visitor_is_asked_to_sign_in(client, path):
    assert client.get(path).url == f"/accounts/login/?next={path}"


def test_a_name_can_be_changed_but_not_to_anothers(alice, bob):
    client = signed_in()
    assert "is taken" in client.post("/accounts/", {"username": "BOB"}).text
    assert "starts with a letter" in client.post("/accounts/", {"username": "<b>"}).text
    assert who(client) == "alice"
    client.post("/accounts/", {"username": "Alicia"})
    assert who(client) == who(signed_in("alicia")) == "Alicia"


def test_a_new_password_signs_the_other_devices_out(alice):
    here, there = signed_in(), signed_in()
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    here.post("/accounts/password/change/", form)
    assert (who(here), who(there), who(signed_in())) == ("alice", None, None)
    assert who(signed_in(password=NEW_PASSWORD)) == "alice"


def test_signing_out_everywhere_ends_every_session(alice):
    here, there = signed_in(), signed_in()
    here.post("/accounts/logout/everywhere/")
    assert (who(here), who(there), who(signed_in())) == (None, None, "alice")


def test_the_download_has_games_races_chat_and_friends(alice, bob):
    game = win(alice, 617)
    friends.befriend(user=alice, other=bob)
    room = Room(alice, bob)
    room.do(alice, "chat", text="good luck")
    answer = signed_in().get("/accounts/data/")
    assert answer["Content-Disposition"].startswith("attachment")
    text = answer.getvalue().decode()
    data = json.loads(text)
    assert [saved["game"]["id"] for saved in data["games"]] == [game.id]
    assert [race["code"] for race in data["races"]] == [room.code]
    assert [message["text"] for message in data["chat"]] == ["good luck"]
    assert data["players"] == {"bob": "asked"}
    assert "password" not in text


def test_deleting_needs_the_password_and_then_leaves_no_name(alice):
    game = win(alice, 617)
    client = signed_in()
    assert "not your password" in client.post("/accounts/delete/", {"password": "guess"}).text
    assert who(client) == "alice"

    client.post("/accounts/delete/", {"password": PASSWORD})
    assert who(client) is who(signed_in()) is None
    assert not User.objects.named("alice").exists()
    assert client.get("/api/v1/leaderboards/deals/617/").json()["results"] == []
    assert "alice" not in client.get(f"/games/{game.id}/").text
