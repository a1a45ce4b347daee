"""What a site holds on the day of an upgrade, beyond the finished games of `freecell demo`."""

import sys

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.management import call_command

from accounts import friends
from accounts.models import User
from games.clubs.services import create_club
from games.leaderboards.models import Score, Win
from games.learning.models import Puzzle
from games.races.models import Race
from games.races.places import final_places
from games.races.services.finishing import settle
from games.records.models import Game, Status
from games.tournaments.models import Daily
from siteconfig.models import Page, SignUpLink
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, make_user, play, start, win
from tests.support.races import Room
from tests.support.site_settings import picture, set_site


def call(client, path, **body):
    answer = client.post(f"/api/v1/{path}", body)
    assert answer.status_code in (200, 201), answer.json()
    return answer.json()


def _let_the_tests_play():
    settings.ALLOWED_HOSTS.append("testserver")
    settings.FREECELL_FAIR_PLAY = False  # They win in one batch.


def play_a_little_of_everything():
    _let_the_tests_play()
    set_site(name="Demo-Cards", logo=picture((8, 8)), signup="invite")
    Page.objects.create(slug="terms", text="# Demo\n\nBe kind.")
    SignUpLink.objects.create(note="Demo")
    names = ("Ash", "Birch", "Cedar", "Larch")
    ash, birch, cedar, larch = (make_user(f"Demo-{name}") for name in names)
    ash.preferences = {"theme": "dark", "autoplay": False}
    ash.save()
    EmailAddress.objects.create(user=ash, email="demo-ash@example.org", verified=True)
    friends.befriend(user=ash, other=birch)
    friends.befriend(user=birch, other=ash)
    friends.block(user=cedar, other=larch)
    create_club(owner=ash, name="Demo-Клуб").memberships.create(player=birch)

    call(client_for(ash), f"games/{win(ash, 617).pk}/review/")
    long_game = play(start(birch, 8_589_934_591), ["1a", "undo"] * 200)
    play(play(long_game, ["1a", "restart"] * 200), ["2b", "3c", "undo"])
    guest = client_for()
    call(guest, f"games/{call(guest, 'games/', deal=2)['id']}/hint/")
    call(guest, "imports/", deal=5, solution=" ".join(WINNING_LINES[5]))
    call(client_for(birch), "in-order/elsewhere/", ranges="1-500, 617")
    call(client_for(birch), "in-order/skipped/501/")
    call(client_for(larch), "reports/", player=cedar.username, category="other", text="A test")

    call(guest, f"puzzles/{call(guest, 'puzzles/next/')['id']}/attempt/", moves=[])
    call(client_for(birch), "puzzles/rush/")
    Puzzle.objects.filter(attempts=None).delete()  # They come back by themselves.

    settle(race=Room(ash, birch).run(deal=1).finish(ash, birch).race)
    running = Room(ash, cedar, deal=2).run()
    running.advance(ash, 10)
    running.do(cedar, "chat", text='Ünïcode 🂡, "quotes", a \\ and <b>tags</b>')
    call(client_for(birch), "challenges/", username=ash.username)


def _check_what_is_derived():
    def figures():
        scores = Score.objects.filter(value__gt=0).exclude(board__contains=":")
        return set(scores.values_list("player", "board", "value")), set(Win.objects.values_list())

    stored = figures()
    call_command("rebuild_boards", stdout=sys.stderr)
    assert figures() == stored
    assert all(Daily.objects.filter(day=game.event) for game in Game.objects.filter(kind="daily"))
    for race in Race.objects.exclude(starts_at=None):
        entrants = list(race.entrants.with_results())
        assert {entrant.game for entrant in entrants} == set(race.games)
        assert bool(race.due_at) != race.is_over
        if race.finished_at:
            assert final_places(entrants) == {entrant.pk: entrant.place for entrant in entrants}


def replay_and_play_on():
    """Every game must follow from its log, and the site must take new rows and show its pages."""
    _let_the_tests_play()
    for game in Game.objects.all():
        states = [state for _, state in game.replay()]
        assert len(states) == game.version, game
        if states:
            assert states[-1] == game.as_play(), game
        assert game.as_play().position.is_won == (game.status == Status.WON), game

    _check_what_is_derived()

    birch = User.objects.get(username="Demo-Birch")
    assert play(birch.games.running_solo().get(), ["redo"]).moves == 2
    win(make_user("newcomer"), 617)
    browser = client_for(birch)
    call(browser, "puzzles/next/")
    for path in ("/leaderboards/", "/players/Demo-Ash/", "/races/", "/api/v1/friends/"):
        assert browser.get(path).status_code == 200, path
    board = browser.get("/api/v1/leaderboards/deals/617/").json()["results"]
    assert {"Demo-Ash", "newcomer"} <= {row["username"] for row in board}
