from playwright.sync_api import expect

from tests.moderation.support import act, human_gaps, win_move_by_move
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.players import PASSWORD


def test_from_a_report_to_the_players_notice(new_page, alice, bob, moderator):
    game = win_move_by_move(bob, human_gaps(900))

    reporter = new_page(alice)
    reporter.goto(game.get_absolute_url())
    reporter.get_by_role("button", name="Report").click()
    reporter.get_by_label("Cheating").check()
    reporter.get_by_label("What should a moderator look at?").fill("Too good")
    assert_accessible(reporter)
    reporter.get_by_role("button", name="Send report").click()
    expect(reporter.get_by_text("A moderator will look at it.")).to_be_visible()

    desk = new_page()
    desk.goto("/admin/")
    desk.fill("[name=username]", moderator.username)
    desk.fill("[name=password]", PASSWORD)
    desk.get_by_role("button", name="Log in").click()
    desk.get_by_role("link", name="bob’s win on deal 1").click()
    expect(desk.get_by_text("Too good")).to_be_visible()
    expect(desk.locator("#replay [data-card]")).to_have_count(52)
    desk.locator(".timing [data-step='9']").click()
    expect(desk.locator(".timing .current")).to_have_attribute("data-step", "9")
    assert_accessible(desk)
    desk.set_viewport_size(PHONE)
    desk.get_by_label("Void the result").check()
    assert_fits(desk)
    desk.get_by_label("Reason").fill("Not played by hand.")
    desk.get_by_role("button", name="Carry it out").click()
    expect(desk.get_by_label("Restore the result")).to_be_visible()

    returning = new_page(bob, viewport=PHONE)
    returning.goto("/fair-play/")
    assert_accessible(returning)
    assert_fits(returning)
    returning.get_by_role("button", name="Later").click()
    expect(returning.locator(".unread-notice")).to_have_count(0)
    returning.goto(game.get_absolute_url())
    expect(returning.locator("main").get_by_text("Voided")).to_be_visible()
    returning.get_by_role("link", name="Read your notices").click()
    expect(returning.locator("main")).to_contain_text("Reason: Not played by hand.")


def test_the_log_is_read_whole_on_a_phone(new_page, alice, moderator):
    act(moderator, "rename", alice, "A long reason. " * 10 + "x" * 80)
    page = new_page(moderator, viewport=PHONE)
    page.goto("/admin/moderation/decision/")
    cells = page.locator("#result_list tbody :is(td, th)")
    expect(cells).to_have_count(5)
    assert cells.evaluate_all(
        "all => all.every(c => c.getBoundingClientRect().right <= innerWidth)"
    )
    assert_fits(page)
