"""Every route, tried by every kind of caller on what belongs to one player: the owner.

A new route is covered as soon as it exists. If it writes, `WRITES` must say who may use it.
"""

from copy import deepcopy

import pytest
from django.contrib.auth.models import Group
from django.db import transaction
from rest_framework.test import APIClient

from accounts import friends
from accounts.models import User
from accounts.tokens import create_token
from common.days import today
from games.clubs.models import Club
from games.clubs.services import create_club
from games.leaderboards.models import Marks
from games.races.models import Entrant, Race
from games.records.models import Game
from games.tournaments.models import Series, Tournament
from tests.site.routes import every_route
from tests.support import needs
from tests.support.players import make_user, start
from tests.support.races import Room
from tests.support.site_settings import set_site
from tests.support.tournaments import OPEN, share_a_code, weekly

OWNER = {"owner"}
MEMBERS = OWNER | {"stranger", "moderator"}
PLAYERS = MEMBERS | {"guest"}
NOT_BANNED = PLAYERS | {"visitor"}
ANYONE = NOT_BANNED | {"banned"}
NOBODY = set()

# Who gets a 2xx under /api/v1/. The owner's game is running, and their room is in its lobby.
# A banned player never does.
WRITES = {
    "POST games/": ANYONE,
    "POST games/winnable/": ANYONE,
    "POST games/offline/": ANYONE,
    "POST games/<game_id>/moves/": OWNER,
    "POST games/<game_id>/abandon/": OWNER,
    "POST games/<game_id>/hint/": OWNER,
    "POST games/<game_id>/verdict/": OWNER,
    "POST games/<game_id>/review/": NOBODY,
    "POST games/<game_id>/ghost/": NOBODY,
    "POST analysis/": ANYONE,
    "POST analysis/review/": ANYONE,
    "POST imports/": ANYONE,
    "POST imports/preview/": ANYONE,
    "POST puzzles/next/": ANYONE,
    "POST puzzles/<puzzle_id>/attempt/": NOBODY,
    "POST puzzles/<puzzle_id>/open/": NOBODY,
    "POST puzzles/rush/": ANYONE,
    "POST puzzles/rush/answer/": NOBODY,
    "POST puzzles/rush/stop/": PLAYERS,
    "POST daily/": ANYONE,
    "POST in-order/elsewhere/": ANYONE,
    "POST in-order/skipped/<number>/": ANYONE,
    "DELETE in-order/skipped/<number>/": PLAYERS,
    "POST races/": ANYONE,
    "POST quick-match/": ANYONE,
    "POST challenges/": OWNER,
    "PATCH races/<code>/": OWNER,
    "POST races/<code>/join/": ANYONE,
    "POST races/<code>/ready/": OWNER,
    "POST races/<code>/start/": OWNER,
    "POST races/<code>/leave/": OWNER,
    "POST races/<code>/remove/": OWNER,
    "POST races/<code>/bots/": OWNER,
    "POST races/<code>/head-start/": OWNER,
    "POST races/<code>/invite/": OWNER,
    "POST races/<code>/chat/": PLAYERS,
    "POST races/<code>/decline/": PLAYERS,
    "POST races/<code>/here/": NOBODY,
    "POST races/<code>/forfeit/": NOBODY,
    "POST races/<code>/rematch/": NOBODY,
    "POST races/<code>/runs/": NOBODY,
    "POST tournaments/": MEMBERS,
    "PATCH tournaments/<code>/": OWNER,
    "POST tournaments/<code>/join/": MEMBERS,
    "POST tournaments/<code>/leave/": PLAYERS,
    "POST tournaments/<code>/next/": NOBODY,
    "POST tournaments/<code>/remove/": OWNER,
    "POST tournaments/<code>/cancel/": OWNER,
    "POST series/": MEMBERS,
    "PATCH series/<code>/": OWNER,
    "POST series/<code>/stop/": OWNER,
    "POST me/guest/": ANYONE,
    "PATCH me/preferences/": PLAYERS,
    "POST friends/<name>/": MEMBERS - OWNER,
    "DELETE friends/<name>/": MEMBERS,
    "POST blocks/<name>/": PLAYERS - OWNER,
    "DELETE blocks/<name>/": PLAYERS,
    "POST reports/": PLAYERS,
    "POST tokens/": MEMBERS,
    "DELETE tokens/<token_id>/": OWNER,
    "POST clubs/": MEMBERS,
    "PATCH clubs/<slug>/": OWNER,
    "POST clubs/<slug>/join/": MEMBERS,
    "POST clubs/<slug>/leave/": MEMBERS,
    "POST clubs/<slug>/close/": OWNER,
    "POST clubs/<slug>/invitation/": OWNER,
    "PATCH clubs/<slug>/members/<name>/": OWNER,
    "DELETE clubs/<slug>/members/<name>/": OWNER,
    "POST clubs/<slug>/requests/<name>/": OWNER,
    "DELETE clubs/<slug>/requests/<name>/": OWNER,
    "DELETE clubs/<slug>/removals/<name>/": OWNER,
}
# The only writes that take a token. None of them may deal a game, make a move or take a seat.
ORGANISING = {
    "POST tournaments/",
    "PATCH tournaments/<code>/",
    "POST tournaments/<code>/remove/",
    "POST tournaments/<code>/cancel/",
    "POST series/",
    "PATCH series/<code>/",
    "POST series/<code>/stop/",
    "POST clubs/",
    "PATCH clubs/<slug>/",
    "POST clubs/<slug>/invitation/",
    "PATCH clubs/<slug>/members/<name>/",
    "DELETE clubs/<slug>/members/<name>/",
    "POST clubs/<slug>/requests/<name>/",
    "DELETE clubs/<slug>/requests/<name>/",
    "DELETE clubs/<slug>/removals/<name>/",
}
# The only writes left to someone whom the operator does not admit. None may start anything.
STARTING_NOTHING = {
    *(f"POST games/<game_id>/{verb}/" for verb in ("moves", "abandon", "hint", "verdict")),
    *(f"POST races/<code>/{verb}/" for verb in ("forfeit", "leave", "decline", "runs")),
    "POST tournaments/<code>/leave/",
    "POST tournaments/<code>/next/",
    "POST clubs/<slug>/leave/",
    "POST blocks/<name>/",
    "DELETE blocks/<name>/",
    "POST reports/",
    "PATCH me/preferences/",
    "DELETE tokens/<token_id>/",
}
# Any other GET answers everybody alike.
READS = {
    "/api/v1/games/<game_id>/": OWNER,
    "/api/v1/games/<game_id>/record/": OWNER,
    "/api/v1/games/current/": OWNER,
    "/api/v1/games/<game_id>/standing/": OWNER,
    "/api/v1/friends/": PLAYERS,
    "/api/v1/friends/<name>/": MEMBERS,
    "/api/v1/players/": MEMBERS,
    "/api/v1/rivals/": MEMBERS,
    "/api/v1/tokens/": MEMBERS,
    "/api/v1/clubs/<slug>/requests/": OWNER,
    "/api/v1/clubs/<slug>/removals/": OWNER,
    "/clubs/<slug>/settings/": OWNER,
    "/clubs/<slug>/requests/": OWNER,
    "/clubs/<slug>/removed/": OWNER,
    "/games/<game_id>/": OWNER,
    "/tournaments/new/": MEMBERS,
    "/tournaments/<code>/edit/": OWNER,
    "/series/<code>/edit/": OWNER,
    "/friends/": PLAYERS,
    "/profile/": ANYONE - PLAYERS,  # A player is sent on to their own.
}

BODY = {
    "version": 0,
    "moves": ["1a"],
    "deal": 1,
    "solution": "1a",
    "strength": "casual",
    "seconds": 5,
    "username": "friend",
    "name": "A name",
    "player": "friend",
    "category": "other",
    "text": "Hello",
    "scopes": ["read"],
    "role": "admin",
    "ranges": "1-500",
    "id": "o1234567890a",
    "elapsed_ms": 0,
    "commands": [],
}
TOKEN = "t" * 32
EMAIL = "owner@example.org"


class World:
    def __init__(self):
        self.owner = owner = make_user("owner", email=EMAIL)
        friend, moderator = make_user("friend"), make_user("moderator", is_staff=True)
        moderator.groups.add(Group.objects.get(name="Moderators"))
        for other in (friend, make_user("invited")):
            friends.befriend(user=owner, other=other)
            friends.befriend(user=other, other=owner)
        self.game, self.room = start(owner, 1), Room(owner, friend, deal=2)
        self.room.do(owner, "chat", text="Hello")
        self.club = create_club(owner=owner, name="Office")
        self.club.memberships.create(player=friend)
        share_a_code(self.room.code, owner, friend)
        Marks.objects.create(player=owner, elsewhere=[[7, 9]], skipped=[1])

        self.clients = {role: APIClient(enforce_csrf_checks=True) for role in sorted(ANYONE)}
        for client in self.clients.values():
            client.raise_request_exception = False
            client.cookies["csrftoken"] = TOKEN
        for user in (owner, moderator, make_user("stranger"), make_user("banned")):
            self.clients[user.username].force_login(user)
        User.objects.filter(username="banned").update(is_active=False)
        self.clients["guest"].post("/api/v1/races/", {}, headers={"X-CSRFToken": TOKEN})
        for role, scopes in (("reader", ["read"]), ("organiser", ["read", "organise"])):
            self.token, secret = create_token(owner=owner, name=role, scopes=scopes)
            bearer = {"Authorization": f"Bearer {secret}"}
            self.clients[role] = APIClient(enforce_csrf_checks=True, headers=bearer)
        self.untouched = self.owners_things()

    def owners_things(self):
        return (
            User.objects.filter(pk=self.owner.pk).values().first(),
            Game.objects.filter(player=self.owner).values().first(),
            Race.objects.filter(code=self.room.code).values("host", "deal", "starts_at").first(),
            Club.objects.filter(pk=self.club.pk).values().first(),
            Entrant.objects.filter(race__code=self.room.code, player__username="friend").exists(),
            Tournament.objects.filter(code=self.room.code).values().first(),
            Series.objects.filter(code=self.room.code).values().first(),
            Marks.objects.filter(player=self.owner).values().first(),
        )

    def path(self, route):
        row = route.model and route.model._default_manager.order_by("pk").first()
        values = {"game_id": self.game.pk, "code": self.room.code, "name": "owner", "day": today()}
        values |= {"board": "wins", "app_label": "accounts", "pk": self.owner.pk}
        values |= {"token_id": self.token.pk}
        if "/clubs/<slug>/" in route.pattern:
            values |= {"slug": self.club.slug, "name": "friend"}
        return route.path(values | {"id": self.owner.pk, "object_id": row.pk if row else 1})

    def ask(self, role, route, path, token=TOKEN):
        """The answer and the broken rules. Afterwards everything is as it was."""
        client = self.clients[role]
        cookies, send = deepcopy(client.cookies), getattr(client, route.method.lower())
        with transaction.atomic():
            if route.method == "GET":
                users = User.objects.count()
                answer = send(path, {"q": "fr"})
                rules = {"a GET made a guest": User.objects.count() != users}
            else:
                shape = "json" if path.startswith("/api/") else "multipart"
                body = BODY | {"username": "invited"} if path.endswith("/invite/") else BODY
                if path.startswith(("/api/v1/tournaments/", "/api/v1/series/")):
                    body = {"username": "friend", **OPEN, **weekly()}
                answer = send(path, body, format=shape, headers={"X-CSRFToken": token})
                changed = role != "owner" and self.owners_things() != self.untouched
                rules = {"it changed what is the owner's": changed}
            text = answer.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
        client.cookies = cookies
        outsider = role not in ("owner", "moderator")
        rules |= {
            "it failed": answer.status_code >= 500,
            "it showed the owner's email": outsider and EMAIL in text,
            "it showed the owner's game": outsider
            and self.game.pk in text
            and self.game.pk not in path,
        }
        return answer, [f"{route} as {role}: {rule}" for rule, broken in rules.items() if broken]


@pytest.fixture
def world(db):
    needs.one_run_only()
    return World()


def allowed(route):
    """None where only the general rules apply."""
    if route.pattern.startswith("/api/v1/") and route.method != "GET":
        named = f"{route.method} {route.pattern.removeprefix('/api/v1/')}"
        return WRITES.get(named, NOBODY) & NOT_BANNED
    return READS.get(route.pattern) if route.method == "GET" else None


def test_each_route_admits_whom_it_should_and_keeps_the_owners_things(world):
    faults = []
    for route in every_route():
        path, admitted = world.path(route), set()
        for role in ANYONE:
            answer, broken = world.ask(role, route, path)
            faults += broken
            if 200 <= answer.status_code < 300:
                admitted.add(role)
        if route.pattern.startswith("/admin/") and route.pattern != "/admin/login/":
            right = admitted <= {"moderator"}
        elif (expected := allowed(route)) is not None:
            right = admitted == expected
        else:
            right = route.pattern.startswith(("/accounts/", "/admin/")) or admitted in (
                ANYONE,
                NOBODY,
            )
        if not right:
            faults.append(f"{route} admitted {sorted(admitted)}")
    assert not faults, "\n".join(faults)


def test_the_owners_tokens_read_as_the_owner_and_write_only_to_organise(world):
    def status(role, route):
        answer, _ = world.ask(role, route, world.path(route))
        return answer.json()["code"] if answer.status_code == 403 else answer.status_code

    for page in ("/accounts/", "/accounts/data/", "/friends/"):
        assert world.clients["organiser"].get(page).url.startswith("/accounts/login/")
    for route in every_route():
        if not route.pattern.startswith("/api/"):
            continue
        named = f"{route.method} {route.pattern.removeprefix('/api/v1/')}"
        if named in ORGANISING:
            expected = ["missing_scope", status("owner", route)]
        elif route.method == "GET" and named != "GET tokens/":
            expected = [status("owner", route)] * 2
        else:
            expected = ["not_for_tokens"] * 2
        assert [status("reader", route), status("organiser", route)] == expected, route


def test_whom_the_operator_does_not_admit_can_start_nothing(world):
    set_site(allows_guests=False, requires_address=True)
    refusals = {"visitor": "guests_off", "guest": "guests_off", "owner": "address_unconfirmed"}
    for route in every_route():
        named, path = f"{route.method} {route.pattern.removeprefix('/api/v1/')}", world.path(route)
        if named not in WRITES:
            continue
        tokens = {"organiser": "address_unconfirmed"} if named in ORGANISING else {}
        for role, code in (refusals | tokens).items():
            answer, broken = world.ask(role, route, path)
            is_refused = answer.status_code == 403 and answer.json()["code"] == code
            assert (is_refused, broken) == (named not in STARTING_NOTHING, []), (named, role)
    for role in refusals:
        daily = world.clients[role].post("/daily/play/", headers={"X-CSRFToken": TOKEN})
        assert daily.status_code == 403
        assert ("Only members" if role != "owner" else "Confirm an email") in daily.text


def test_no_write_is_taken_without_the_csrf_token_even_from_a_visitor(world):
    taken = [
        f"{route} as {role}"
        for route in every_route()
        if route.method != "GET" and route.pattern != "/language/"  # The view says why.
        for role in ("visitor", "owner")
        if world.ask(role, route, world.path(route), token="")[0].status_code != 403
    ]
    assert taken == []


def test_the_tables_name_only_routes_that_exist():
    named = {key.replace(" ", " /api/v1/") for key in {*WRITES, *ORGANISING}} | {
        f"GET {path}" for path in READS
    }
    assert named <= set(map(str, every_route()))
