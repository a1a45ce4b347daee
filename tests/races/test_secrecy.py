"""A deal that the site picks: no cards before the start, and no number before the end."""

import re

import pytest
from django.urls import get_resolver

from games import engine
from tests.support.players import client_for, make_user
from tests.support.races import Room

SECRET = 738291
NUMBER = re.compile(f"{SECRET}|{SECRET:,}")
FIRST_COLUMN = re.compile(r"\W*".join(map(str, engine.deal(SECRET).columns[0])))


def every_address(room, players):
    """Every route of the site that this race, its games or its players can fill in."""
    values = {
        "code": [room.code],
        "game_id": [room.game_of(player).id for player in players],
        "name": [player.username for player in players],
    }

    def walk(patterns, prefix):
        for pattern in patterns:
            route = prefix + str(pattern.pattern)
            if hasattr(pattern, "url_patterns"):
                yield from walk(pattern.url_patterns, route)
                continue
            addresses = [route]
            for name, choices in values.items():
                slot = re.compile(rf"<(\w+:)?{name}>")
                addresses = {slot.sub(choice, a) for a in addresses for choice in choices}
            yield from (a for a in addresses if not re.search(r"[<^]|admin/|schema|docs", a))

    return sorted(walk(get_resolver().url_patterns, "/"))


def leaks(pattern, room, players, viewer):
    client, found = client_for(viewer), []
    for address in every_address(room, players):
        body = client.get(address).getvalue().decode(errors="replace")
        # A time in milliseconds can be any number.
        body = re.sub(r'[_-]ms"?[:=] ?"?\d+', "", body)
        if pattern.search(body):
            found.append(address)
    return found


@pytest.fixture
def room(alice, bob):
    return Room(alice, bob, visibility="public")


def test_no_cards_show_in_the_countdown(room, alice, bob):
    room.run(deal=SECRET).let_pass(-60)
    assert room.seen_by(alice)["phase"] == "countdown"
    for viewer in (alice, None):
        assert leaks(FIRST_COLUMN, room, [alice, bob], viewer) == []
    room.let_pass(60)
    assert f"/api/v1/games/{room.game_of(alice).id}/" in leaks(FIRST_COLUMN, room, [alice], alice)


def test_no_number_shows_until_the_end_even_to_a_winner(room, alice, bob):
    room.run(deal=SECRET).finish(alice)
    for viewer in (alice, bob, None):
        assert leaks(NUMBER, room, [alice, bob], viewer) == []
    assert client_for().get(f"/api/v1/leaderboards/deals/{SECRET}/").json()["results"] == []

    room.do(bob, "forfeit")
    assert f"/api/v1/races/{room.code}/" in leaks(NUMBER, room, [alice], None)
    board = client_for().get(f"/api/v1/leaderboards/deals/{SECRET}/").json()["results"]
    assert [row["username"] for row in board] == ["alice"]


def test_the_admin_does_not_show_the_number_either(room, alice):
    room.run(deal=SECRET)
    client = client_for(make_user("operator", is_staff=True, is_superuser=True))
    for address in (
        "/admin/races/race/",
        f"/admin/races/race/{room.race.pk}/change/",
        "/admin/records/game/",
        f"/admin/records/game/{room.game_of(alice).id}/change/",
    ):
        answer = client.get(address)
        assert answer.status_code == 200
        assert not NUMBER.search(answer.text)


def sees_boards(room, viewer):
    return all("board" in entrant for entrant in room.seen_by(viewer)["entrants"])


def test_in_a_rated_race_only_finishers_see_boards(alice, bob, carol):
    room = Room(alice, bob, carol).run(deal=SECRET)
    room.do(carol, "forfeit")
    assert not any(sees_boards(room, viewer) for viewer in (alice, carol, None))
    room.finish(alice)
    assert [sees_boards(room, viewer) for viewer in (alice, bob, None)] == [True, False, False]


def test_in_an_unrated_race_spectators_see_boards_and_racers_do_not(alice, bob):
    room = Room(alice, bob, deal=SECRET).run()
    assert [sees_boards(room, viewer) for viewer in (None, alice)] == [True, False]


def test_a_finishers_moves_cannot_be_copied_while_the_race_runs(alice, bob):
    room = Room(alice, bob, deal=SECRET).run().finish(alice)
    game = room.game_of(alice)
    assert client_for(bob).get(f"/api/v1/games/{game.id}/record/").status_code == 404
    assert client_for(alice).post(f"/api/v1/games/{game.id}/ghost/").status_code == 409
