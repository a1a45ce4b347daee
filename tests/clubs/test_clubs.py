import re

import pytest

from common.days import DAY, midnight, today
from games.clubs import services
from games.clubs.models import Club
from games.tournaments.models import Daily
from tests.clubs.support import add, call, refusal, roles, set_joining
from tests.site.routes import every_route
from tests.support.players import client_for, make_user, win


def found(player, **body):
    return client_for(player).post("/api/v1/clubs/", body)


@pytest.mark.parametrize(
    ("typed", "name", "stem"),
    [
        ("  Friday\u00a0 Club\n", "Friday Club", "friday-club"),
        ("\ufeffCafe\u0301 \u202eB", "Café B", "cafe-b"),
        ("Пятничный клуб", "Пятничный клуб", "club"),
        ("棋", "棋", "club"),
        ("♠️", "♠️", "club"),
        ("㎒" * 60, "㎒" * 60, ("mhz" * 14)[:40]),
        ("<b>&", "<b>&", "b"),
    ],
)
def test_any_name_gets_a_page(alice, typed, name, stem):
    answer = found(alice, name=typed, joining="open")
    made = answer.json()
    assert (answer.status_code, made["name"], made["role"]) == (201, name, "owner")
    assert re.fullmatch(stem + "-[a-z0-9]{6}", made["slug"])
    page = client_for().get(f"/clubs/{made['slug']}/")
    assert page.status_code == 200
    assert "<b>" not in page.text


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 400, "name"),
        ({"name": "\u200b\u3164"}, 400, "name"),
        ({"name": "a\0b"}, 400, "name"),
        ({"name": ["a"]}, 400, "name"),
        ({"name": "a" * 61}, 400, "60"),
        ({"name": "a", "description": "b" * 1001}, 400, "1,000"),
        ({"name": "a", "joining": "secret"}, 400, "joining"),
        ({"name": "The Tur\u00adn1p Club"}, 422, "not allowed"),
    ],
)
def test_a_bad_club_is_refused_with_its_cause(alice, body, status, cause):
    answer = found(alice, **body)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]
    assert not Club.objects.exists()


def test_a_description_is_measured_whatever_its_line_ends(alice):
    made = found(alice, name="a", description="x\r\n" * 500).json()
    assert made["description"] == "\n".join("x" * 500)


def test_admins_edit_the_words_and_the_owner_the_rest(club, alice, bob, carol):
    add(club, bob, role="admin")
    add(club, carol)
    assert refusal(call(carol, "patch", club, name="Mine")) == (403, "not_admin")
    assert refusal(call(bob, "patch", club, joining="invite")) == (403, "not_owner")
    assert refusal(call(bob, "patch", club, name="Turnip club")) == (422, "name_blocked")
    assert refusal(call(bob, "post", club, "close/")) == (403, "not_owner")
    edited = call(bob, "patch", club, name="Monday").json()
    assert (edited["slug"], edited["description"]) == (club.slug, "Third floor")
    assert call(alice, "patch", club, joining="request").json()["name"] == "Monday"
    assert Club.objects.get().author == bob
    assert call(carol, "get", club).json()["invitation"] is None
    assert club.invitation not in client_for(carol).get(club.get_absolute_url()).text


def test_closing_runs_its_steps_and_leaves_nothing_to_see(club, alice, bob, monkeypatch):
    add(club, bob)
    seen = []
    monkeypatch.setattr(services, "CLOSING_STEPS", [lambda club: seen.append(roles(club))])
    assert call(alice, "post", club, "close/").status_code == 204
    assert seen == [{"alice": "owner", "bob": "member"}]
    assert not club.memberships.exists()
    assert call(alice, "get", club).status_code == 404
    assert call(bob, "post", club, "join/", invitation=club.invitation).status_code == 404
    assert client_for().get("/api/v1/clubs/").json()["results"] == []


def test_the_list_is_by_size_and_searches_any_script(club, alice, bob):
    add(services.create_club(owner=bob, name="Клуб (C++)"), alice)
    services.create_club(owner=bob, name="Secret клуб", joining="invite")

    def names(key="results", **query):
        listed = client_for(bob).get("/api/v1/clubs/", query).json()[key]
        return [(each["name"], each["members"]) for each in listed]

    assert names() == [("Клуб (C++)", 2), ("Friday Office", 1)]
    assert names(q=" Клуб  (c++") == [("Клуб (C++)", 2)]
    assert names(q="FLOOR") == [("Friday Office", 1)]
    assert names("mine") == [("Secret клуб", 1), ("Клуб (C++)", 2)]


class TestAPrivateClub:
    @pytest.fixture(autouse=True)
    def _private(self, club):
        set_joining(club, "invite")

    def test_every_route_answers_an_outsider_as_if_there_were_none(self, club, bob):
        client = client_for(bob)

        def answers(slug):
            for route in every_route():
                if "<slug>" in route.pattern:
                    path = route.path({"slug": slug, "name": "alice"})
                    yield getattr(client, route.method.lower())(path, {"role": "admin"})
            for board in ("leaderboards/", "leaderboards/wins/", "daily/"):
                yield client.get(f"/{board}", {"club": slug})
            yield client.get("/api/v1/leaderboards/deals/1/", {"club": slug})
            yield client.post("/api/v1/reports/", {"club": slug, "category": "name"})

        for private, missing in zip(answers(club.slug), answers("nothing"), strict=True):
            assert private.status_code == missing.status_code
            assert private.status_code in (404, 405)
            assert club.name not in private.text
            if private["Content-Type"] == "application/json":
                assert private.json() == missing.json()

    def test_only_its_members_find_it_in_lists_and_profiles(self, club, bob, carol):
        add(club, carol)
        for path in ("/clubs/", "/api/v1/clubs/", "/players/alice/", "/api/v1/players/alice/"):
            assert club.slug in client_for(carol).get(path).text
            for outsider in (bob, None):
                text = client_for(outsider).get(path).text
                assert club.slug not in text
                assert club.name not in text

    def test_its_name_is_free_for_another(self, club, bob):
        assert found(bob, name=club.name).status_code == 201


def test_every_board_ranks_within_the_club(club, alice, bob, carol, time_machine):
    time_machine.move_to(midnight(today()) + DAY / 2)
    add(club, bob)
    daily = Daily.objects.create(day=today(), deal=617)
    for player, seconds in ((carol, 60), (bob, 70), (alice, 80)):
        win(player, 1, seconds, picked=True)
        win(player, seconds=seconds, **daily.game_terms())
    client = client_for(alice)
    for board in ("deals/1", f"daily/{daily.day}", "wins", "classic", "streak", "best-streak"):
        answer = client.get(f"/api/v1/leaderboards/{board}/", {"club": club.slug}).json()
        ranks = [(row["rank"], row["username"]) for row in answer["results"]]
        assert ranks == [(1, "bob"), (2, "alice")], board
        assert answer["me"]["rank"] == 2
    outsider = client_for(carol).get("/api/v1/leaderboards/wins/", {"club": club.slug}).json()
    assert outsider["me"] is None
    for path in ("/leaderboards/?", "/leaderboards/?deal=1&", "/leaderboards/wins/?", "/daily/?"):
        text = client.get(f"{path}club={club.slug}").text
        assert "bob" in text
        assert "carol" not in text
        assert f'href="/daily/?club={club.slug}"' in text


def test_a_guest_looks_but_neither_founds_nor_joins(club):
    guest = client_for()
    guest.post("/api/v1/games/", {"deal": 1})
    assert "Sign up to join" in guest.get(club.get_absolute_url()).text
    for path in ("clubs/", f"clubs/{club.slug}/join/"):
        assert refusal(guest.post(f"/api/v1/{path}", {"name": "a"})) == (403, "not_signed_in")


def test_pages_take_the_same_queries_at_any_size(club, alice, django_assert_max_num_queries):
    for number in range(30):
        add(club, player := make_user(f"player{number}"))
        services.create_club(owner=player, name=f"Club {number}")
    client = client_for(alice)
    for path in ("/clubs/", "/api/v1/clubs/", f"/clubs/{club.slug}/members/"):
        with django_assert_max_num_queries(14):
            assert client.get(path).status_code == 200
