import json
from functools import partial
from itertools import count

import pytest

from accounts import friends
from accounts.models import User
from accounts.services import delete_account
from common.errors import RefusedError
from games.analysis import picking
from games.clubs import members, services
from games.clubs.models import Club
from tests.clubs.support import add, call, refusal, roles, set_joining
from tests.moderation.support import act, complain
from tests.support.players import client_for, make_user
from tests.support.threads import at_once
from tests.support.tournaments import Cup


def test_an_open_club_is_joined_and_left_and_a_retry_changes_nothing(club, bob):
    for _ in range(2):
        assert call(bob, "post", club, "join/").json()["role"] == "member"
    listed = call(None, "get", club, "members/").json()["results"]
    assert [(each["username"], each["role"]) for each in listed] == list(roles(club).items())
    assert roles(club) == {"alice": "owner", "bob": "member"}
    for _ in range(2):
        assert call(bob, "post", club, "leave/").status_code == 204
    assert roles(club) == {"alice": "owner"}


def test_a_request_waits_for_an_admin(club, alice, bob, carol):
    set_joining(club, "request")
    for player in (bob, bob, carol):
        asked = call(player, "post", club, "join/").json()
        assert (asked["role"], asked["requested"]) == (None, True)
    assert "2 asking to join" in client_for(alice).get("/clubs/").text
    assert refusal(call(bob, "post", club, "requests/bob/")) == (403, "not_admin")
    call(alice, "post", club, "requests/bob/")
    call(alice, "delete", club, "requests/carol/")
    assert refusal(call(alice, "post", club, "requests/carol/")) == (404, "no_such_request")
    assert roles(club) == {"alice": "owner", "bob": "member"}
    assert call(carol, "post", club, "join/").json()["requested"]
    call(alice, "patch", club, joining="invite")
    assert not club.requests.exists()


@pytest.mark.parametrize("joining", ["request", "invite"])
def test_the_invitation_lets_in_until_it_is_renewed(club, alice, bob, carol, joining):
    set_joining(club, joining)
    assert club.name in client_for().get(club.invitation_path).text
    assert call(bob, "post", club, "join/", invitation=club.invitation).json()["role"] == "member"
    fresh = call(alice, "post", club, "invitation/").json()["invitation"]
    assert client_for().get(club.invitation_path).status_code != 200
    for stale in (club.invitation, "ключ"):
        call(carol, "post", club, "join/", invitation=stale)
        assert not club.has_member(carol)
    assert call(carol, "post", club, "join/", invitation=fresh).json()["role"] == "member"
    assert not club.requests.exists()


def test_a_removal_holds_until_it_is_lifted(club, alice, bob, carol):
    add(club, bob)
    add(club, carol, role="admin")
    assert refusal(call(carol, "delete", club, "members/alice/")) == (403, "not_owner")
    assert refusal(call(alice, "delete", club, "members/alice/")) == (422, "yourself")
    assert call(carol, "delete", club, "members/bob/").status_code == 204
    call(bob, "post", club, "leave/")
    assert refusal(call(bob, "post", club, "join/", invitation=club.invitation)) == (403, "removed")
    assert call(carol, "get", club, "removals/").json()["results"][0]["username"] == "bob"
    call(carol, "delete", club, "removals/bob/")
    assert call(bob, "post", club, "join/").json()["role"] == "member"


def test_the_owner_gives_roles_and_hands_over(club, alice, bob, carol):
    add(club, bob)
    give = partial(call, alice, "patch", club)
    assert refusal(give("members/carol/", role="admin")) == (404, "no_such_member")
    assert refusal(give("members/alice/", role="member")) == (422, "yourself")
    give("members/bob/", role="owner")
    assert roles(club) == {"bob": "owner", "alice": "admin"}
    assert call(None, "get", club).json()["owner"]["username"] == "bob"
    assert refusal(give("members/bob/", role="member")) == (403, "not_owner")


def test_blocks_keep_a_player_from_the_owners_club(club, alice, bob, carol):
    set_joining(club, "request")
    call(bob, "post", club, "join/")
    add(club, carol)
    friends.block(user=alice, other=bob)
    friends.block(user=carol, other=alice)
    assert call(alice, "get", club, "requests/").json()["results"] == []
    answer = call(bob, "post", club, "join/", invitation=club.invitation)
    assert refusal(answer) == (403, "not_welcome")
    assert client_for(bob).get("/api/v1/clubs/").json()["results"] == []
    assert refusal(call(alice, "patch", club, "members/carol/", role="owner")) == (403, "blocked")


@pytest.fixture(params=["leaves", "is deleted", "is banned"])
def owner_goes(request, club, alice, moderator):
    return {
        "leaves": lambda: call(alice, "post", club, "leave/"),
        "is deleted": lambda: delete_account(user=alice),
        "is banned": lambda: act(moderator, "ban", alice),
    }[request.param]


def test_the_club_passes_to_an_admin_before_an_older_member(club, bob, carol, owner_goes):
    add(club, bob)
    add(club, make_user("banned", is_active=False), carol, role="admin")
    owner_goes()
    assert roles(club) == {"carol": "owner", "bob": "member"}
    assert client_for(bob).get(club.get_absolute_url()).status_code == 200


def test_a_club_closes_when_nobody_is_left(club, owner_goes):
    add(club, make_user("banned", is_active=False))
    owner_goes()
    assert Club.objects.get().closed_at
    assert not club.memberships.exists()


def test_a_reinstated_owner_is_a_member(club, alice, bob, moderator):
    add(club, bob)
    act(moderator, "ban", alice)
    assert call(None, "get", club).json()["members"] == 1
    act(moderator, "reinstate", alice)
    assert roles(club) == {"bob": "owner", "alice": "member"}


def test_export_and_deletion(club, alice, bob):
    asked = services.create_club(owner=bob, name="Chess", joining="request")
    members.join(club=asked, player=alice)
    hidden = services.create_club(owner=bob, name="Hidden", joining="invite")
    hidden.removals.create(player=alice)
    text = client_for(alice).get("/accounts/data/").getvalue().decode()
    data = json.loads(text)
    assert [(each["name"], each["role"]) for each in data["clubs"]] == [(club.name, "owner")]
    assert [each["slug"] for each in data["club_requests"]] == [asked.slug]
    assert "Hidden" not in text
    delete_account(user=alice)
    assert not asked.requests.exists()
    assert not hidden.removals.exists()
    left = str(Club.objects.filter(pk=club.pk).values().get()).lower()
    assert "office" not in left
    assert "floor" not in left


def test_each_count_has_a_limit_that_its_refusal_names(club, alice, bob, carol, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 1)
    assert refusal(call(bob, "post", club, "join/")) == (409, "club_full")
    set_joining(club, "request")
    monkeypatch.setattr(members, "MAX_REQUESTS", 1)
    call(bob, "post", club, "join/")
    assert "1 requests" in call(carol, "post", club, "join/").json()["detail"]
    assert refusal(call(alice, "post", club, "requests/bob/")) == (409, "club_full")
    monkeypatch.setattr(services, "MAX_CLUBS", 1)
    assert "1 clubs" in client_for(bob).post("/api/v1/clubs/", {"name": "a"}).json()["detail"]


def test_whatever_happens_at_once_an_open_club_has_one_active_owner(postgres, monkeypatch):
    monkeypatch.setattr(picking, "pick_winnable_deal", count(10_000).__next__)
    root = make_user("root", is_staff=True, is_superuser=True)

    def attempt(service, club=None, **arguments):
        def run():
            fresh = {"club": Club.objects.get(pk=club.pk)} if club else {}
            try:
                service(**fresh, **arguments)
            except RefusedError as refused:
                return refused.code

        return run

    for turn in range(4):
        owner, first, second, third, late = (make_user(f"p{turn}x{n}") for n in range(5))
        club = services.create_club(owner=owner, name="Busy")
        add(club, first, second, third)
        cup = Cup(owner, first, second, third, club=club.slug)
        at_once(
            partial(complain, late, cup.tournament),
            attempt(members.leave, club, player=owner),
            attempt(members.set_role, club, by=owner, player=second, role="owner"),
            attempt(delete_account, user=first),
            partial(act, root, "ban", User.objects.get(pk=second.pk)),
            attempt(members.leave, club, player=third),
            attempt(members.join, club, player=late),
        )
        club.refresh_from_db()
        assert roles(club) == ({} if club.closed_at else {late.username: "owner"})
        assert cup.tournament.is_over == bool(club.closed_at)
