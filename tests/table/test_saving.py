"""No move is lost, and no game forks."""

import json

import pytest
from playwright.sync_api import expect

from games.records.models import Game
from tests.support.lines import WINNING_LINES
from tests.support.players import play, start
from tests.support.server import wait_for
from tests.support.table import Table

MOVES = "**/moves/"
LINE = WINNING_LINES[617]


def cut_off(page):
    page.context.route(MOVES, lambda route: route.abort())


def assert_won_once(game):
    wait_for(lambda: Game.objects.filter(pk=game.pk, status="won").exists(), "the win")
    game.refresh_from_db()
    assert [entry.command for entry in game.entries()] == LINE
    assert Game.objects.filter(status="won").count() == 1


def test_moves_show_before_the_server_answers_and_follow_in_one_batch(table):
    waiting = []

    def hold_back(route):
        waiting.append(route)

    table.page.route(MOVES, hold_back, times=1)
    with table.page.expect_request(MOVES):
        table.type("8a")
    table.type("7b6c")
    assert all(table.piles()[cell] for cell in "abc")
    assert table.game.version == 0

    rest = {"version": 1, "moves": ["7b", "6c"]}
    with table.page.expect_request(lambda request: request.post_data_json == rest):
        waiting[0].continue_()
    table.assert_matches_server()


def test_a_win_while_offline_is_saved_on_reconnecting(nearly_won):
    table = nearly_won
    table.page.context.set_offline(True)
    table.type(LINE[-3:])
    expect(table.part("saving")).to_have_text("Not saved yet")
    expect(table.part("win-waiting")).to_be_visible()

    table.page.context.set_offline(False)
    expect(table.button("Share")).to_be_visible()
    assert_won_once(table.game)


def test_an_unsaved_win_survives_a_reload(nearly_won):
    table = nearly_won
    cut_off(table.page)
    table.type(LINE[-3:])
    table.page.reload()
    expect(table.part("saving")).to_have_text("Not saved yet")
    expect(table.page.locator(".is-home")).to_have_count(52)

    table.page.context.unroute(MOVES)
    assert_won_once(table.saved())


def test_an_unsaved_win_is_sent_before_another_deal_abandons_it(nearly_won):
    table = nearly_won
    game, context = table.game, table.page.context
    context.set_offline(True)
    table.type(LINE[-3:])
    expect(table.part("saving")).to_have_text("Not saved yet")
    table.page.close()
    context.set_offline(False)

    assert Table(context.new_page(), "/play/1/").game.deal == 1
    assert_won_once(game)


def test_closing_the_tab_during_the_win_animation_records_the_win(nearly_won):
    table = nearly_won
    game = table.game
    table.type(LINE[-3:])
    table.page.close(run_before_unload=True)
    assert_won_once(game)


def test_a_new_game_during_the_win_animation_records_the_win(nearly_won):
    table = nearly_won
    game = table.game
    table.type([*LINE[-3:], "n"])
    table.page.keyboard.press("Enter")
    expect(table.page.locator("[data-game]")).not_to_have_attribute("data-game", game.id)

    assert_won_once(game)
    table.assert_matches_server()
    expect(table.part("win")).to_be_hidden()


def test_a_batch_whose_answer_is_lost_is_not_played_twice(table):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table.page.route(MOVES, lose_the_answer, times=1)
    with table.page.expect_event("requestfailed"):
        table.type("8a")
    table.type("7b")
    assert table.commands() == ["8a", "7b"]


def test_another_device_resumes_with_undo_and_redo(new_page, alice):
    play(start(alice, 617), ["8a", "7b", "6c", "undo"])
    table = Table(new_page(alice), "/play/617/")
    table.assert_matches_server()
    table.type("yzzz")
    assert (table.saved().version, table.game.moves) == (8, 0)


def test_a_second_tab_keeps_up(table):
    second = Table(table.page.context.new_page(), "/play/617/")
    second.type("8a")
    expect(table.part("moves")).to_have_text("1")
    table.type("7b")
    expect(second.part("moves")).to_have_text("2")

    assert table.commands() == ["8a", "7b"]
    second.assert_matches_server()


def test_a_table_that_has_fallen_behind_catches_up_and_says_so(table):
    play(table.game, ["1a", "2b"])
    table.type("8a")
    expect(table.part("message")).to_contain_text("went on somewhere else")
    assert table.commands() == ["1a", "2b"]
    table.assert_matches_server()


def test_a_game_abandoned_elsewhere_ends_here(table):
    start(table.game.player, 1)
    table.type("8a")
    expect(table.part("abandoned")).to_be_visible()
    table.assert_matches_server()


def test_spoilt_or_blocked_storage_does_not_stop_play(table):
    spoilt = '{"version": 0, "moves": ["hh"]}'
    key = f"freecell:unsaved:{table.game.id}"
    table.page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, spoilt])
    table.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    table.page.reload()
    Table(table.page).type("8a")
    assert table.commands() == ["8a"]


@pytest.mark.parametrize("path", ["/play/617/", "/play/1/"])
def test_moves_that_release_0_1_0_left_in_storage_are_sent(new_page, alice, path):
    game = play(start(alice, 617), LINE[:-3])
    key = f"freecell:unsaved:{game.id}"
    left = json.dumps({"version": game.version, "moves": LINE[-3:], "at": 1766000000000})
    page = new_page(alice)
    page.goto("/how-to-play/")
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, left])

    Table(page, path).saved()
    assert_won_once(game)
    assert page.evaluate("(key) => localStorage.getItem(key)", key) is None
