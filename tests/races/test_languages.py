"""One room, read in several languages."""

import pytest
from django.utils import timezone, translation
from playwright.sync_api import expect

from games.races.services.finishing import cancel
from games.races.snapshots import Snapshot
from tests.support.players import client_for, win
from tests.support.races import Room

# Stands in for a catalogue, so that no test depends on a translator's words.
IN_BRACKETS = """globalThis.django = {
  gettext: (text) => `[${text}]`,
  pgettext: (context, text) => `[${text}]`,
  ngettext: (one, many, count) => `[${count === 1 ? one : many}]`,
}"""


@pytest.fixture
def ghost_race(alice, bob):
    return Room.at(client_for(bob).post(f"/api/v1/games/{win(alice).id}/ghost/").json()["code"])


def test_what_a_room_shares_is_the_same_in_every_language(ghost_race, alice):
    with_a_bot, now = Room(alice, best_of=3), timezone.now()
    with_a_bot.do(alice, "bots", strength="casual")
    with_a_bot.do(alice, "leave")
    for room in (ghost_race, with_a_bot):
        english = Snapshot.load(room.code).as_json(None, now)
        with translation.override("de"):
            assert Snapshot.load(room.code).as_json(None, now) == english
    assert (english["cancel_reason"], english["cancel_code"]) == (
        "Everyone left the room.",
        "emptied",
    )


@pytest.mark.parametrize(
    ("reason", "code", "note"),
    [
        ("Nothing happened in this room for an hour.", "expired", None),
        ("Nobody answered when this room asked who was ready.", "unanswered", None),
        ("Cancelled by a moderator: It leaked.", "moderator", "It leaked."),
        ("The server is moving.", None, None),
    ],
)
def test_a_stored_reason_for_a_cancellation_comes_with_a_code(alice, reason, code, note):
    room = Room(alice)
    cancel(race=room.race, reason=reason)
    race = room.seen_by()
    assert (race["cancel_reason"], race["cancel_code"], race["cancel_note"]) == (reason, code, note)


def test_the_page_words_pacers_and_cancellations_itself(new_page, ghost_race, alice):
    room, page = Room(alice, best_of=3), new_page()
    room.do(alice, "bots", strength="casual")
    page.add_init_script(IN_BRACKETS)
    page.goto(f"/races/{ghost_race.code}/")
    expect(page.locator("#gallery")).to_contain_text("[Ghost of alice]")

    page.goto(f"/races/{room.code}/")
    for part in ("#seats", "#match"):
        expect(page.locator(part)).to_contain_text("[Casual bot]")
    cancel(race=room.race, reason="Cancelled by a moderator: 100%% <b>sure</b>")
    expect(page.locator("#cancel-reason")).to_have_text(
        "[Cancelled by a moderator: 100%% <b>sure</b>]"
    )
