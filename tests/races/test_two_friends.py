"""The whole path, with nothing done for the players but by their own browsers."""

from playwright.sync_api import expect

from tests.support import reference
from tests.support.browser import PHONE, sign_up
from tests.support.table import Table


def test_two_friends_sign_up_race_and_the_winner_is_on_the_board(new_page):
    solution = reference.rows("published-solutions.tsv")[617][0].split()
    hers, his = new_page(reduced_motion="reduce"), new_page(viewport=PHONE)
    sign_up(hers, "alice")
    sign_up(his, "bob")

    hers.get_by_role("link", name="Race", exact=True).click()
    hers.get_by_label("Deal", exact=True).fill("617")
    hers.get_by_label("Countdown").select_option("3 seconds")
    hers.get_by_role("button", name="Open the room").click()
    link = hers.get_by_label("This room’s link", exact=True)
    expect(link).not_to_have_value("")
    his.goto(link.input_value())
    his.get_by_role("button", name="Join the race").click()
    his.get_by_role("button", name="I’m ready").click()
    hers.get_by_role("button", name="Start the race").click()

    her_table, his_table = Table(hers), Table(his)
    assert her_table.piles() == his_table.piles()
    assert her_table.piles()["1"] == "7D TD TH KD 4C 4S JD"

    her_table.type(solution[:40])
    halfway = her_table.saved()
    assert 0 < halfway.home < 52
    as_he_sees_her = his.locator("#standings [data-entrant=alice]")
    expect(as_he_sees_her).to_contain_text(f"{halfway.home} home")
    expect(as_he_sees_her).to_contain_text(f"{halfway.moves} moves")

    her_table.type(solution[40:])
    expect(hers.locator("h1")).to_contain_text("You finished 1st")
    expect(hers.locator("#gallery canvas")).to_have_count(2)
    expect(as_he_sees_her).to_have_attribute("data-status", "won")
    his.get_by_role("button", name="Forfeit").click()
    his.get_by_role("dialog").get_by_role("button", name="Forfeit").click()
    expect(his.locator("h1")).to_have_text("alice won the race")
    expect(his.locator("#places th")).to_have_text(["alice", "bob"])

    his.get_by_role("link", name="This deal’s leaderboard").click()
    (winner,) = his.request.get("/api/v1/leaderboards/deals/617/").json()["results"]
    assert (winner["username"], winner["game"]) == ("alice", halfway.id)
    expect(his.get_by_role("row").filter(has_text="alice")).to_contain_text(str(winner["moves"]))
