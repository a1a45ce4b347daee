"""The table plays from whatever source it is handed."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine import deal
from games.records.payloads import position_json
from tests.support.lines import WINNING_LINES
from tests.support.table import Table

LINE = WINNING_LINES[617]
MOUNT = Path(__file__).with_name("memory_source.js").read_text(encoding="utf-8")
GAME = {
    **position_json(deal(617)),
    "id": "in-memory",
    "deal": 617,
    "version": 0,
    "status": "playing",
    "time_ms": None,
    "autoplay": True,
    "allow_undo": True,
    "free_cells": 4,
}


@pytest.fixture
def table(page):
    """The solo page's markup, without its script."""
    page.route("**/game/page*.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto("/play/617/")
    page.evaluate(MOUNT, GAME)
    return Table(page)


def test_a_game_in_memory_is_played_undone_and_won_without_the_server(table):
    page = table.page
    dealt = table.piles()
    table.type("8a")
    assert table.piles()["a"] == dealt["8"].split()[-1]
    table.type("z")
    assert table.piles() == dealt
    table.type(LINE)

    expect(page.locator(".is-home")).to_have_count(52)
    page.wait_for_function("() => seen.hooks.length === 3")
    assert page.evaluate("seen") == {
        "stored": ["8a", "undo", *LINE],
        "hooks": ["start", "win", "end: won"],
    }
    assert page.get_attribute("[data-game]", "data-game") == "in-memory"
    assert [request.url for request in page.requests() if "/api/" in request.url] == []
    assert page.evaluate("Object.keys(localStorage)") == []


def test_a_move_that_the_source_refuses_is_taken_back_with_its_reason(table):
    dealt = table.piles()
    table.type("6d")
    expect(table.part("message")).to_have_text("Try another card.")
    assert table.piles() == dealt


def test_an_extensions_notice_stays_until_the_next_move(table):
    table.type("8a")
    table.button("Hint").click()
    expect(table.part("notices")).to_have_text("Moves so far: 1")
    table.type("7b")
    expect(table.part("notices")).to_be_empty()
