"""What the race page makes of a run without its commands, and of a race without a host."""

import json
import re

from playwright.sync_api import expect

from tests.support.races import Room


def test_a_very_long_game_is_fetched_only_to_be_replayed(new_page, alice, bob):
    room = Room(alice, bob).run(deal=617).finish(alice, bob)
    long_game = room.game_of(bob).id

    def leave_out_bobs_commands(route):
        runs = route.fetch().json()
        next(run for run in runs["results"] if run["game"] == long_game)["commands"] = None
        route.fulfill(json=runs)

    page = new_page(alice)
    page.route("**/runs/", leave_out_bobs_commands)
    page.goto(f"/races/{room.code}/")
    page.get_by_label("Time in the race").press("End")
    expect(page.locator(".run .is-home")).to_have_count(52)
    assert not any(request.url.endswith("/record/") for request in page.requests())

    with page.expect_request(f"**/games/{long_game}/record/"):
        page.get_by_role("button", name="Load the replay").click()
    expect(page.locator(".run .is-home")).to_have_count(104)


def test_a_bots_game_is_replayed_after_a_warning(new_page, alice, bob):
    room = Room(alice, bob).run(deal=617).finish(alice, bob)

    def make_bob_a_bot(route):
        runs = route.fetch().json()
        bot = next(run for run in runs["results"] if run["username"] == "bob")
        bot["game"] = None
        if route.request.method == "GET":
            bot["commands"] = None
        route.fulfill(json=runs)

    page = new_page(alice)
    page.route("**/runs/", make_bob_a_bot)
    page.goto(f"/races/{room.code}/")
    page.get_by_label("Time in the race").press("End")
    expect(page.locator(".run .is-home")).to_have_count(52)
    page.get_by_role("button", name="Watch it anyway").click()
    page.get_by_role("button", name="Watch", exact=True).click()
    expect(page.locator(".run .is-home")).to_have_count(104)


def test_a_spectator_is_not_the_host_of_a_race_that_has_none(page, alice, bob):
    room = Room(alice, bob)
    race = json.dumps({**room.seen_by(), "host": None, "version": 10**6})

    def without_host(route):
        html = re.sub(
            r'(<script id="race"[^>]*>)[^<]*', lambda m: m[1] + race, route.fetch().text()
        )
        route.fulfill(content_type="text/html", body=html)

    page.route(lambda url: url.endswith(room.code + "/") and "/api/" not in url, without_host)
    page.goto(f"/races/{room.code}/")
    expect(page.locator("#seats li")).to_have_count(2)
    expect(page.locator("h1")).to_have_text("Race")
    expect(page.locator("[data-for-host]:visible")).to_have_count(0)
    expect(page.get_by_role("button", name="Remove")).to_have_count(0)
