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


def test_links_that_the_header_has_no_room_for_are_in_its_menu(new_page):
    page = new_page(viewport={"width": 1100, "height": 700})
    page.goto("/clubs/")
    menu, last = page.locator(".nav-toggle"), page.locator("#site-nav [href='/analysis/']")
    expect(last).to_be_in_viewport(ratio=1)
    expect(menu).to_be_hidden()
    page.evaluate("for (const a of document.querySelectorAll('#site-nav a')) a.append(a.text)")
    page.set_viewport_size({"width": 1000, "height": 700})
    expect(last).not_to_be_in_viewport()
    assert_fits(page)
    menu.click()
    expect(last).to_be_in_viewport(ratio=1)


def test_the_narrowest_phone_has_the_languages_and_a_way_to_sign_up(new_page):
    page = new_page(viewport={"width": 320, "height": 640}, locale="de")
    page.goto("/clubs/")
    expect(page.locator(".nav-toggle")).to_be_in_viewport(ratio=1)
    page.locator("[popovertarget=language-menu]").click()
    page.get_by_role("button", name="English").click()
    page.get_by_role("button", name="Menu").click()
    expect(page.locator("#site-nav").get_by_role("link", name="Sign up")).to_be_in_viewport()
