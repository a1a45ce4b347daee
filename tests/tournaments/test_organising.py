"""Making, editing and cancelling, and who may see or enter what."""

import pytest

from accounts import friends
from games.clubs.services import close, create_club
from games.tournaments import account_steps
from games.tournaments.lookups import whats_on
from games.tournaments.models import Series, Tournament
from games.tournaments.services import organising, running
from tests.support.players import client_for, make_user, play
from tests.support.tournaments import OPEN, ROUNDS, answer_of, make_series, refusal_of, weekly


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"deals": 49}, "deals"),
        ({"deals": 0}, "deals"),
        ({"name": " "}, "name"),
        ({"name": "a\0"}, "name"),
        ({"name": "x" * 61}, "name"),
        ({"format": "swiss"}, "format"),
        ({"starts_in_s": 2}, "starts_in_s"),
        ({"starts_in_s": 10**30}, "starts_in_s"),
        ({"starts_in_s": None}, "starts_in_s"),
        ({"starts_in_s": ..., "starts_at": "2001-01-01T00:00Z"}, "future"),
        ({"starts_in_s": ..., "starts_at": "9999-12-31T23:59-12:00"}, "starts_at"),
        ({"starts_in_s": ...}, "starts_in_s"),
        ({"duration_s": 9}, "duration_s"),
        ({"duration_s": 32 * 24 * 3600}, "duration_s"),
        ({"duration_s": ...}, "duration_s"),
        ({"format": "rounds", "duration_s": ...}, "time_limit_s"),
        ({"knockout": True}, "knockout"),
        ({"broadcast_delay_s": 30}, "broadcast_delay_s"),
        ({"visibility": "club"}, "club"),
        ({"club": ""}, "club"),
    ],
)
def test_wrong_terms_are_refused_by_name(olga, wrong, named):
    body = {name: value for name, value in (OPEN | wrong).items() if value is not ...}
    assert named in answer_of(client_for(olga).post("/api/v1/tournaments/", body), 400)["detail"]
    assert not Tournament.objects.exists()


def test_an_organiser_takes_no_seat_and_has_only_so_many(cup, olga, monkeypatch):
    monkeypatch.setattr(organising, "MAX_UNFINISHED", 1)
    first = cup()
    assert (first.seen_by()["standings"], first.seen_by()["deals"]) == ([], [None, None])
    assert refusal_of(client_for(olga).post("/api/v1/tournaments/", OPEN)) == (409, "too_many")
    first.do(olga, "cancel")
    assert cup().seen_by(olga)["may_organise"]


def test_editing_keeps_the_entrants_and_tells_them_of_a_new_time(cup, olga, alice, monkeypatch):
    told = []
    monkeypatch.setattr(
        running, "notify", lambda user, kind, texts, url: told.append((user, texts["en"]))
    )
    event, client = cup(alice), client_for(olga)
    answer_of(client.patch(event.path, {"name": "  Friday \n cup "}))
    assert [deal.number for deal in event.tournament.deals.all()] == [1, 2]
    shown = answer_of(client.patch(event.path, {**ROUNDS, "deals": 3, "starts_in_s": 600}))
    assert (shown["deals"], shown["duration_s"], shown["entrant_count"]) == ([None] * 3, 940, 1)
    assert refusal_of(client.patch(event.path, {"broadcast_delay_s": 30})) == (409, "not_agreed")

    assert event.let_pass(599).tournament.phase == "scheduled"
    assert account_steps.waiting_calls(alice) == []
    assert event.let_pass(1).tournament.deals.count() == 3
    assert told == [
        (alice, "Lunch arena now starts at another time."),
        (alice, "Lunch arena has started."),
    ]
    assert [call["texts"]["en"] for call in account_steps.waiting_calls(alice)] == [told[1][1]]
    play(event.game_of(alice), ["1a"])
    assert account_steps.waiting_calls(alice) == []
    assert refusal_of(client.patch(event.path, {"deals": 1})) == (409, "wrong_phase")


def test_a_removal_holds_and_frees_the_round(cup, olga, alice, bob):
    event = cup(alice, bob, **ROUNDS).start()
    event.play(alice)
    game = event.play(bob, moves=3)
    event.do(olga, "remove", username="BOB")
    game.refresh_from_db()
    assert (game.status, game.rankable) == ("abandoned", False)
    assert event.table("points") == [("alice", 2)]
    event.do(bob, "leave")
    for route in ("join", "next"):
        assert refusal_of(event.ask(bob, route)) == (403, "removed")


def test_cancelling_ends_games_at_no_cost_and_gives_no_trophy(cup, olga, alice, bob):
    event = cup(alice, bob).start()
    won, cut_short = event.play(alice), event.play(bob, moves=3)
    assert event.do(olga, "cancel")["phase"] == "cancelled"
    event.let_pass(5)
    cut_short.refresh_from_db()
    assert (cut_short.status, cut_short.rankable, cut_short.due_at) == ("abandoned", False, None)
    assert client_for().get(f"/api/v1/games/{won.pk}/").json()["deal"] == 1
    assert "Trophies" not in client_for().get("/players/alice/").text
    assert refusal_of(event.ask(olga, "cancel")) == (409, "wrong_phase")


def test_only_a_tournament_by_link_takes_guests_and_it_is_not_listed(cup, olga, alice):
    public, by_link, visitor = cup(), cup(alice, visibility="link"), client_for()
    assert refusal_of(visitor.post(f"{public.path}join/")) == (403, "not_signed_in")
    assert visitor.get("/api/v1/me/").json()["username"] is None
    joined = answer_of(visitor.post(f"{by_link.path}join/", {"nickname": "Aunt May"}))
    assert (joined["entry"]["name"], joined["entry"]["guest"]) == ("Aunt May", True)
    assert refusal_of(visitor.post("/api/v1/tournaments/", OPEN)) == (403, "not_signed_in")
    for viewer, count in ((None, 1), (make_user("stranger"), 1), (alice, 2), (olga, 2)):
        assert whats_on(viewer).count() == count


def test_a_block_keeps_a_player_out_and_the_tournament_off_their_list(cup, olga, alice):
    event = cup()
    friends.block(user=olga, other=alice)
    assert refusal_of(event.ask(alice, "join")) == (403, "not_welcome")
    assert client_for(alice).get("/api/v1/tournaments/").json()["results"] == []


def test_a_clubs_tournament_is_run_by_its_admins_and_admits_its_members(cup, olga, alice, bob):
    club = create_club(owner=olga, name="Office")
    membership = club.memberships.create(player=alice)
    made = client_for(alice).post("/api/v1/tournaments/", {**OPEN, "club": club.slug})
    assert refusal_of(made) == (403, "not_organiser")
    event = cup(alice, club=club.slug).start()
    assert event.seen_by(bob)["join_refusal"]["code"] == "not_a_member"
    assert refusal_of(event.ask(bob, "join")) == (403, "not_a_member")
    assert (whats_on(alice).count(), whats_on(bob).count()) == (1, 0)
    event.play(alice)
    membership.delete()
    assert refusal_of(event.ask(alice, "next")) == (403, "not_a_member")

    series = make_series(olga, club=club.slug)
    close(club)
    series.refresh_from_db()
    assert (event.tournament.phase, bool(series.stopped_at)) == ("cancelled", True)


def test_a_private_clubs_tournaments_show_nothing_to_outsiders(cup, olga, alice, bob):
    club = create_club(owner=olga, name="Hidden", joining="invite")
    club.memberships.create(player=alice)
    event = cup(alice, olga, club=club.slug, name="Hidden cup").start()
    game, _ = event.play(alice), event.play(olga, seconds=9)
    series = make_series(olga, club=club.slug, name="Hidden league")
    event.run_out()
    own = [f"/tournaments/{event.code}/{end}" for end in ("", "standings.csv", "calendar.ics")]
    own += [event.path, f"/series/{series.code}/", f"/api/v1/series/{series.code}/"]
    for path in [*own, f"/series/{series.code}/calendar.ics"]:
        assert client_for(alice).get(path).status_code == 200, path
        assert client_for(bob).get(path).status_code == 404, path
    assert refusal_of(event.ask(bob, "join")) == (404, "no_such_tournament")
    for path in ("/tournaments/", "/players/alice/", f"/games/{game.pk}/"):
        assert event.code in client_for(olga).get(path).text, path
        seen = client_for(bob).get(path).text
        assert (event.code in seen, "Hidden" in seen) == (False, False), path
    assert "Hidden" not in client_for(alice).get("/tournaments/calendar.ics").text


def test_only_the_operator_runs_the_sites_own(cup, olga, root):
    refused = client_for(olga).post("/api/v1/tournaments/", {**OPEN, "official": True})
    assert refusal_of(refused) == (403, "forbidden")
    series = make_series(root, official=True)
    assert (series.organiser, series.is_run_by(root), series.is_run_by(olga)) == (None, True, False)


def test_a_guest_who_has_entered_plays_even_if_it_is_then_made_public(cup, olga):
    guest = make_user("Guest-one", is_guest=True)
    event = cup(guest, visibility="link")
    answer_of(client_for(olga).patch(event.path, {"visibility": "public"}))
    assert event.start().game_of(guest).player == guest


def test_one_who_has_left_its_club_hears_no_more_of_it(cup, olga, alice, monkeypatch):
    club = create_club(owner=olga, name="Hidden", joining="invite")
    membership = club.memberships.create(player=alice)
    event, called = cup(olga, alice, club=club.slug), []
    membership.delete()
    monkeypatch.setattr(running, "notify", lambda player, *_, **__: called.append(player))
    event.start()
    assert called == [olga]
    assert [len(account_steps.waiting_calls(player)) for player in (olga, alice)] == [1, 0]


@pytest.mark.parametrize("route", ["tournaments", "series"])
def test_a_club_that_closes_while_the_deals_are_found_gets_nothing_new(olga, monkeypatch, route):
    club = create_club(owner=olga, name="Brief")
    monkeypatch.setattr(organising, "draw_deals", lambda *_: close(club) or [1, 2])
    made = client_for(olga).post(f"/api/v1/{route}/", {**OPEN, **weekly(), "club": club.slug})
    assert refusal_of(made) == (404, "no_such_club")
    assert not Tournament.objects.filter(club=club).exists()
    assert not Series.objects.filter(club=club).exists()
