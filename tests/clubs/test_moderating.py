import pytest

from common.errors import ConflictError
from games.moderation.models import Case, Decision
from tests.clubs.support import add, call, refusal, set_joining
from tests.moderation.support import act, browser_of, complain, form_on
from tests.support.players import client_for


def test_a_report_keeps_the_words_and_a_reset_answers_it(club, alice, bob, carol, moderator):
    add(club, bob, role="admin")
    call(bob, "patch", club, description="Rude words")
    body = {"club": club.slug, "category": "abuse"}
    assert refusal(client_for(bob).post("/api/v1/reports/", body)) == (422, "yourself")
    assert client_for(carol).post("/api/v1/reports/", body).status_code == 201
    about_bob = complain(carol, bob)
    case = Case.objects.get(club=club, player=bob)

    desk, page = browser_of(moderator), case.get_absolute_url()
    decision = {"action": "reset_words", "reason": "Not here."}
    stale = form_on(desk, page) | decision
    call(alice, "patch", club, description="Other words")
    answer = desk.post(page, stale)
    assert "Its words have changed" in answer.text
    assert "Rude words" in answer.text
    assert desk.post(page, form_on(desk, page) | decision).status_code == 302

    club.refresh_from_db()
    assert "office" not in f"{club.slug} {club.name}".lower()
    assert club.description == ""
    assert list(Case.objects.waiting()) == [about_bob]
    assert Decision.objects.get().club == club
    for admin in (alice, bob):
        assert f"renamed your club “Friday Office” to “{club.name}”" in admin.notices.get().text
    for path in ("", "moderation/decision/", "moderation/case/?state=all", "clubs/club/?q=club"):
        assert club.name in desk.get(f"/admin/{path}").text


def test_a_moderator_closes_a_private_club_without_a_report(club, alice, bob, moderator):
    set_joining(club, "invite")
    add(club, bob)
    desk, page = browser_of(moderator), f"/admin/clubs/club/{club.pk}/change/"
    assert club.invitation not in desk.get(page).text
    desk.post(page, {"action": "close_club", "reason": "Spam."})
    assert call(bob, "get", club).status_code == 404
    assert alice.notices.get().text == "A moderator has closed your club “Friday Office”."
    assert "close_club" not in desk.get(page).text


def test_a_moderator_does_not_judge_a_club_that_they_run(club, bob, moderator):
    add(club, moderator, role="admin")
    complain(bob, club)
    with pytest.raises(ConflictError, match="You help to run this"):
        act(moderator, "dismiss", club)
