from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.analysis.facts import facts_of
from games.analysis.models import Assistance, DealFacts
from games.records import services
from tests.support.players import client_for, play, start, win


def test_looking_at_pages_makes_no_guest_and_marks_nobody(alice):
    game = win(alice, 617)
    for client in (client_for(), client_for(alice)):
        for url in ("/analysis/", "/deals/617/", f"/games/{game.id}/review/"):
            assert client.get(url).status_code == 200
        assert "assistance" not in client.session
    assert (User.objects.count(), Assistance.objects.count(), DealFacts.objects.count()) == (
        1,
        0,
        0,
    )


def test_the_deal_page_shows_par_but_never_holds_the_solution(db):
    facts = facts_of(617)
    page = client_for().get("/deals/617/").text
    assert f"{facts.par} moves" in page
    assert facts.line[:8] not in page
    assert client_for().get("/deals/0/").status_code == 404


def test_the_deal_page_counts_only_public_games_without_help(alice, bob):
    win(alice, 1, seconds=60)
    win(bob, 1, seconds=120)
    services.abandon(play(start(alice, 1), ["6a"]))
    win(alice, 1, assisted=True)
    win(bob, 1, secret_deal=True, private_until=timezone.now() + timedelta(hours=1))
    played = client_for().get("/deals/1/").context["played"]
    assert (played["games"], played["wins"], played["mean_ms"]) == (3, 2, 90_000)


def test_a_running_game_has_no_review_page(alice, bob):
    game = start(alice)
    assert client_for(alice).get(f"/games/{game.id}/review/").url == f"/games/{game.id}/"
    assert client_for(bob).get(f"/games/{game.id}/review/").status_code == 404
