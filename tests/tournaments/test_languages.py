"""What follows the reader's language, and what is the same for all."""

import pytest
from django.utils import translation
from django.utils.translation import trans_real

from games.tournaments import account_steps, scoring
from games.tournaments.models import Tournament
from games.tournaments.payloads import shared_json
from games.tournaments.services import organising
from games.tournaments.standings import Standings
from tests.support.players import client_for
from tests.support.tournaments import Cup

GERMAN = {"Accept-Language": "de"}


@pytest.fixture(autouse=True)
def _a_little_german(monkeypatch):
    """Not the real file's, which a reviewer may change."""
    texts = trans_real.translation("de")._catalog._catalogs[0]
    for english, german in {
        "Daily three": "Tagesdreier",
        "%(name)s has started.": "%(name)s läuft.",
        scoring.tie_rule(Tournament()): "Die meisten Siege.",
    }.items():
        monkeypatch.setitem(texts, english, german)


@pytest.fixture
def sites_own(root, alice, clock):
    return Cup(root, alice, clock=clock, official=True, name="Daily three")


def test_only_the_sites_unchanged_name_is_translated(sites_own, cup):
    def german(event, part=""):
        return client_for().get(f"/tournaments/{event.code}/{part}", headers=GERMAN).text

    assert ">Tagesdreier</h1>" in german(sites_own)
    assert "SUMMARY:Tagesdreier" in german(sites_own, "calendar.ics")
    assert '"shown_name": "Tagesdreier"' in german(sites_own, "overlay/")
    assert ">Daily three</h1>" in german(cup(name="Daily three"))
    Tournament.objects.update(name="Tournaments")
    assert ">Tournaments</h1>" in german(sites_own)


def test_a_call_names_the_sites_tournament_in_each_language(sites_own, alice):
    sites_own.start()
    (call,) = account_steps.waiting_calls(alice)
    assert call["texts"]["de"] == "Tagesdreier läuft."
    assert call["texts"]["en"] == "Daily three has started."


def test_what_all_viewers_share_is_in_no_readers_language(sites_own, root):
    sites_own.do(root, "cancel")
    english = shared_json(Standings(sites_own.tournament))
    with translation.override("de"):
        assert shared_json(Standings(sites_own.tournament)) == english
    assert english["cancel_code"] == "organiser"
    page = client_for().get(f"/tournaments/{sites_own.code}/", headers=GERMAN)
    assert ">Die meisten Siege.<" in page.text


@pytest.mark.parametrize(
    ("reason", "code", "note"),
    [("Cancelled by a moderator: Rigged.", "moderator", "Rigged."), ("Rain.", None, None)],
)
def test_a_reason_in_somebodys_own_words_is_kept(cup, reason, code, note):
    event = cup()
    organising.cancel(tournament=event.tournament, reason=reason)
    shown = event.seen_by()
    assert (shown["cancel_reason"], shown["cancel_code"], shown["cancel_note"]) == (
        reason,
        code,
        note,
    )
