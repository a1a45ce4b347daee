from importlib import import_module

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts.models import User
from accounts.services import available_nickname, available_username
from games.moderation.models import BlockedName
from tests.moderation.support import act, browser_of
from tests.support.players import PASSWORD, make_user


@pytest.fixture(autouse=True)
def _starting_list(db):
    """An earlier test may have emptied the database."""
    migration = import_module("games.moderation.migrations.0002_starting_block_list")
    for (match, _), texts in migration.STARTING_LIST.items():
        for text in texts:
            BlockedName.objects.get_or_create(text=text, match=match)


def is_free(name):
    try:
        return bool(available_username(name))
    except ValidationError:
        return False


def sign_up(name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post("/accounts/signup/", form).status_code == 302


@pytest.mark.parametrize(
    ("taken", "lookalike"),
    [
        ("Alice", "ALICE"),
        ("Alice", "AIice"),
        ("Alice", "A1ice"),
        ("Alice", "\u0410lice"),
        ("Alice", "Ali\u0441\u0435"),
        ("Alice", "\uff21lice"),
        ("Alice", "Alice\u3164"),
        ("Bob", "B0b"),
        ("cope", "\u0441\u043e\u0440\u0435"),
        ("TOM", "\u0422\u041e\u041c"),
        ("modern", "rnodern"),
        ("Zo\u00eb", "Zoe\u0308"),
    ],
)
def test_a_lookalike_is_refused(taken, lookalike):
    assert sign_up(taken)
    assert not sign_up(lookalike)
    with pytest.raises(ValidationError):
        available_nickname(lookalike)


def test_innocent_names_are_allowed(alice):
    surnames = ["Hancock", "Cockburn", "Scunthorpe", "Yamashita", "Nazira", "Stafford"]
    others = ["Alicia", "alice2", "badminton", "therapist", "Modesty", "Ирина", "李明", "Zoë"]
    assert [name for name in surnames + others if not is_free(name)] == []
    assert sign_up("Hancock")


def test_an_alphabets_own_signs_are_allowed_but_not_heaps_or_invisible_ones():
    for name in ("प्रिया", "முருகன்", "สมศักดิ์"):
        assert sign_up(name)
        User.objects.get(username=name).full_clean()
    heaped, unseen = "ส" + "\u0e47" * 4, ["bo\u034fb", "bob\ufe0f", "bob\u093f"]
    assert [name for name in (heaped, *unseen) if is_free(name)] == []


def test_blocked_and_reserved_names_are_refused():
    blocked = ["Admin", "adm1n", "a.d.m.i.n", "big_cock", "BigCock", "c0ck99", "xXfuckXx"]
    reserved = ["Guest-1", "demo-Fox", "Deleted-me"]
    assert [name for name in blocked + reserved if is_free(name)] == []


def test_the_block_list_is_edited_in_the_admin(moderator):
    desk = browser_of(moderator)
    desk.post("/admin/moderation/blockedname/add/", {"text": "turnip", "match": "word"})
    assert not is_free("Turnip_Head")

    entry = BlockedName.objects.get(text="turnip")
    desk.post(f"/admin/moderation/blockedname/{entry.pk}/delete/", {"post": "yes"})
    assert is_free("Turnip_Head")


def test_a_forced_rename_blocks_the_name_but_does_not_lock_its_player_out(moderator):
    player = make_user("Rudeword")
    act(moderator, "rename", player, "Offensive.")
    assert player.username.startswith("Player-")
    assert not is_free("rudeword")

    form = {"login": "Rudeword", "password": PASSWORD}
    page = Client().post("/accounts/login/", form, follow=True).text
    assert f'data-player="{player.username}"' in page
    assert f"changed your name from Rudeword to {player.username}" in page


def test_a_guest_loses_their_nickname(moderator):
    guest = User.objects.create_user("Guest-abc", is_guest=True, nickname="Rude word")
    act(moderator, "rename", guest)
    assert guest.name == "Guest-abc"
    with pytest.raises(ValidationError):
        available_nickname("Rude Word")
