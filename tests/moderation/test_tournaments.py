import pytest

from common.errors import ConflictError
from games.clubs.services import create_club
from games.moderation.models import BlockedName, Case
from games.tournaments.models import Series, Tournament
from games.tournaments.services.series import schedule_the_next_of_each_series
from tests.moderation.support import act, browser_of, complain, form_on
from tests.support.players import client_for
from tests.support.tournaments import OPEN, Cup, make_series, refusal_of
from tests.tournaments.conftest import _deals_without_a_search, clock, cup, olga

__all__ = ["_deals_without_a_search", "clock", "cup", "olga"]


def report(player, **thing):
    return client_for(player).post("/api/v1/reports/", {"category": "name", **thing})


def test_a_reported_tournament_is_cancelled_and_then_renamed(cup, olga, alice, moderator):
    running = cup(alice, description="Rude").start()
    running.play(alice, 3)
    assert 'data-report="tournament"' in client_for(alice).get(f"/tournaments/{running.code}/").text
    assert report(alice, tournament=running.code).status_code == 201
    desk, page = browser_of(moderator), Case.objects.get().get_absolute_url()

    desk.post(page, form_on(desk, page) | {"action": "cancel_tournament", "reason": "Rigged."})
    assert running.seen_by()["phase"] == "cancelled"
    assert running.tournament.cancel_reason == "Cancelled by a moderator: Rigged."
    assert olga.notices.get().text == "A moderator has cancelled your tournament “Lunch arena”."
    assert Case.objects.waiting().exists(), "its name is still on show"

    desk.post(page, form_on(desk, page) | {"action": "reset_words", "reason": "Rude."})
    assert "Lunch" not in running.tournament.name
    assert running.tournament.description == ""
    assert not Case.objects.waiting().exists()


@pytest.mark.parametrize("through", ["series", "tournament"])
def test_reset_words_do_not_come_back_with_the_series(clock, olga, moderator, through):
    series = make_series(olga, description="Rude")
    other = make_series(olga, description="Rude")
    act(moderator, "reset_words", series if through == "series" else series.tournaments.get())
    clock.move_to(series.made_until)
    schedule_the_next_of_each_series()
    series.refresh_from_db()
    assert "Lunch" not in series.name
    assert list(series.tournaments.values_list("name", "description")) == [(series.name, "")] * 2
    assert {each.description for each in other.tournaments.all()} == {"Rude"}


def test_a_reported_tournament_that_nobody_entered_stays_for_its_case(clock, olga, bob, moderator):
    stopped, ended = make_series(olga), make_series(olga)
    cases = [complain(bob, series.tournaments.get()) for series in (stopped, ended)]
    assert report(bob, series=stopped.code).status_code == 201
    act(moderator, "stop_series", stopped)
    Cup(olga, clock=clock, code=ended.tournaments.get().code).run_out()
    assert Series.objects.get(pk=stopped.pk).stopped_at
    assert [each.tournaments.get().phase for each in (stopped, ended)] == ["cancelled", "finished"]
    for case in cases:
        assert "Lunch arena" in browser_of(moderator).get(case.get_absolute_url()).text


def test_an_entrant_does_not_cancel(cup, moderator):
    with pytest.raises(ConflictError, match="You are in this tournament"):
        act(moderator, "cancel_tournament", cup(moderator).tournament)


def test_an_outsider_cannot_report_what_a_private_club_runs(olga, bob):
    club = create_club(owner=olga, name="Office", joining="invite")
    series = make_series(olga, club=club.slug)
    for kind, code in (("series", series.code), ("tournament", series.tournaments.get().code)):
        assert report(bob, **{kind: code}).json() == report(bob, **{kind: "nothing"}).json()
    assert not Case.objects.exists()
    assert "Lunch arena" in client_for(olga).get(club.get_absolute_url()).text


def test_blocked_names_apply(olga):
    BlockedName.objects.create(text="turnip")
    answer = client_for(olga).post("/api/v1/tournaments/", OPEN | {"name": "Turnip cup"})
    assert refusal_of(answer) == (422, "name_blocked")


def test_the_admin_lists_them_without_their_deals(cup, alice, moderator, root):
    running = cup(alice, deals=5).start()
    own = make_series(root, official=True)
    assert refusal_of(report(alice, series=own.code)) == (409, "does_not_apply")
    desk = browser_of(moderator)
    for model in (Tournament, Series):
        listing = f"/admin/tournaments/{model._meta.model_name}/"
        assert "/tournaments/new/" in browser_of(root).get(listing).text
        for path in (listing, *(f"{listing}{row.pk}/change/" for row in model.objects.all())):
            text = desk.get(path).text
            assert "Lunch arena" in text
            assert "738291" not in text
            assert "/tournaments/new/" not in text
    assert running.tournament.deals.last().number == 738291
    assert desk.get("/admin/tournaments/tournament/?deals__number=738291").status_code == 400
