from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits, sign_in
from tests.support.players import make_user, win


def test_from_founding_a_private_club_to_leaving_it(new_page, alice, bob, carol):
    for player in (carol, bob):
        win(player)
    owner = new_page(alice)
    owner.goto("/clubs/")
    assert_accessible(owner)
    owner.get_by_label("Name", exact=True).fill("Turnip Club")
    owner.get_by_label("Private").check()
    owner.get_by_role("button", name="Start the club").click()
    expect(owner.get_by_role("alert")).to_contain_text("not allowed")
    owner.get_by_label("Name", exact=True).fill("Third Floor")
    owner.get_by_role("button", name="Start the club").click()
    link = owner.get_by_label("Invitation link", exact=True).input_value()
    assert_accessible(owner)

    invited = new_page(viewport=PHONE, color_scheme="dark")
    invited.goto(link)
    assert_accessible(invited)
    sign_in(invited, "bob")
    invited.get_by_role("button", name="Join the club").click()
    expect(invited.get_by_text("You are a member")).to_be_visible()
    assert_fits(invited)
    invited.get_by_role("button", name="Report").click()
    invited.get_by_label("Spam").check()
    invited.get_by_role("button", name="Send report").click()
    expect(invited.get_by_text("A moderator will look at it.")).to_be_visible()
    invited.goto("/leaderboards/wins/")
    invited.locator(".club-picker summary").click()
    invited.get_by_role("link", name="Third Floor").click()
    expect(invited.locator(".standings tbody tr")).to_have_count(1)
    assert_fits(invited)

    owner.get_by_role("link", name="Manage").click()
    owner.get_by_role("button", name="Make admin: bob").click()
    expect(owner.get_by_role("button", name="Hand over: bob")).to_be_visible()
    assert_accessible(owner)
    owner.go_back()
    owner.get_by_role("button", name="Leave the club").click()
    expect(owner.get_by_role("dialog")).to_contain_text("bob becomes its owner")
    owner.get_by_role("dialog").get_by_role("button", name="Leave the club").click()
    expect(owner.get_by_text("No club is listed yet")).to_be_visible()


def test_the_header_fits_the_narrowest_desktop(new_page):
    page = new_page(make_user("W" * 30), viewport={"width": 1000, "height": 700})
    page.goto("/clubs/")
    expect(page.locator(".site-nav").get_by_role("link", name="Tournaments")).to_be_visible()
    assert_fits(page)
