"""A notice is a code and its values. Dates and numbers show whose language it is read in."""

import re
from datetime import timedelta
from importlib import import_module
from itertools import repeat
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.utils import translation

from accounts.services import export_data
from games.moderation.models import Action, Flag, Notice
from games.moderation.sentences import SENTENCES, as_html, as_text
from tests.moderation.support import act, browser_of, win_move_by_move
from tests.support.players import win
from tests.support.races import Remote

migration = import_module("games.moderation.migrations.0008_notices_as_codes")

VALUES = {
    "deal": 11982,
    "day": "2026-12-25",
    "message": "<b>100%</b> “so”.",
    "race": "abc123",
    "name": "Up to Us",
    "new_name": "Player-1",
    "count": 3,
    "until": "2026-12-25T19:00:00+00:00",
}


def test_every_action_that_is_told_has_a_sentence():
    told = {code.partition(".")[0] for code in SENTENCES}
    assert told == set(Action.values) - {Action.DISMISS, Action.CHANGE_RIGHTS}


def test_a_players_words_stay_text():
    assert "“&lt;b&gt;100%&lt;/b&gt; “so”.”" in as_html("hide", VALUES)


def test_a_page_and_a_download_have_it_in_the_readers_language(alice, moderator):
    act(moderator, "suspend", alice, "As typed.", length=timedelta(days=1))
    until = alice.suspended_until
    page = browser_of(alice).get("/fair-play/", headers={"Accept-Language": "ja"}).text
    assert f'<time datetime="{until.isoformat()}">{until.year}年' in page
    with translation.override("ja"):
        notices = export_data(user=alice)["notices"]
    exported = next(notices)
    assert f"{until.year}年" in exported["text"]
    assert (exported["code"], exported["reason"]) == ("suspend", "As typed.")


def test_a_rules_reason_is_the_readers_and_the_admins_is_english(alice, fair_play):
    with translation.override("de"):
        win_move_by_move(alice, repeat(1500))
        assert "1.500" in Notice.objects.get().reason
    assert Flag.objects.get().evidence.endswith(" ms of 1,500 ms.")
    assert Notice.objects.get().reason == Flag.objects.get().evidence


def test_two_open_pages_hear_it_each_in_its_own_language(server, alice, moderator):
    desk, english, japanese = (
        Remote(server, moderator),
        Remote(server, alice),
        Remote(server, alice),
    )
    japanese.http.cookies["django_language"] = "ja"
    with english.socket("/ws/me/") as one, japanese.socket("/ws/me/") as other:
        one.expect("hello")
        other.expect("hello")
        desk.http.post(
            f"/admin/accounts/user/{alice.pk}/review/",
            data={"action": "suspend", "reason": "Rudeness.", "hours": 1},
            headers={"X-CSRFToken": desk.http.cookies["csrftoken"]},
        )
        assert "年" in other.expect("notice")["text"]
        assert re.search(r"until \d+ \w+ \d{4} [\d:]+ UTC\. Reason", one.expect("notice")["text"])


@pytest.mark.parametrize("code", [code for code in SENTENCES if "reset_words" not in code])
def test_an_old_sentence_gets_its_code(code):
    text = as_text(code, VALUES).replace("25 Dec 2026", "2026-12-25")
    decision = SimpleNamespace(
        action=code.partition(".")[0], game=SimpleNamespace(event=VALUES["day"])
    )
    values = {name: VALUES[name] for name in re.findall(r"%\((\w+)\)s", str(SENTENCES[code]))}
    assert migration.code_and_values(decision, text) == (code, values)


def test_an_old_notice_that_gets_no_code_still_shows(alice, moderator):
    decision = act(moderator, "void", win(alice))
    Notice.objects.update(code="", values={}, old_text="A moderator has voided your win on deal 7.")
    Notice.objects.create(player=alice, decision=decision, old_text="100% <gone>.")
    migration.give_codes(apps, None)
    assert [notice.code for notice in Notice.objects.all()] == ["", "void.win.numbered"]
    page = browser_of(alice).get("/notices/", headers={"Accept-Language": "de"}).text
    assert "100% &lt;gone&gt;." in page
