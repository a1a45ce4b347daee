"""An operator opens a members' site, and a friend comes in by a link."""

import re

from playwright.sync_api import expect

from siteconfig import logos
from siteconfig.models import Site
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits
from tests.support.players import PASSWORD, make_user
from tests.support.site_settings import picture

NAME = "The Thursday Evening Patience Society"
TERMS = "# House rules\n\n- Be kind\n- No solvers\n\n| Day | Time |\n|-|-:|\n| Thu | 19:00 |"


def look(page):
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        assert_fits(page)
    assert_accessible(page)


def wait_for_the_name(page, name):
    """The server has been told nothing: it finds a change by itself."""
    is_named = "async (name) => (await (await fetch('/privacy/')).text()).includes(`· ${name}<`)"
    for _ in range(300):
        if page.evaluate(is_named, name):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"The site is not called {name}")


def test_from_the_overview_to_a_new_members_first_game(new_page):
    admin = new_page(make_user("root", is_staff=True, is_superuser=True))
    admin.goto("/admin/")
    look(admin)
    admin.get_by_role("link", name="Name", exact=True).click()
    admin.fill("[name=name]", NAME)
    admin.fill("[name=contact]", "secretary@example.org")
    admin.fill("[name=announcement]", "The league starts on Thursday. [Enter](/tournaments/)")
    logo = {"name": "logo.png", "mimeType": "image/png"}
    admin.set_input_files("[name=new_logo]", logo | {"buffer": bytes(600_000)})
    expect(admin.locator("[name=new_logo]")).to_have_js_property(
        "validationMessage", logos.TOO_LARGE
    )
    admin.set_input_files("[name=new_logo]", logo | {"buffer": picture((300, 300))})
    admin.get_by_label("By invitation link").check()
    admin.uncheck("[name=allows_guests]")
    look(admin)
    admin.get_by_role("button", name="Save", exact=True).click()
    admin.get_by_role("link", name="Terms", exact=True).click()
    admin.fill("[name=text]", TERMS)
    admin.get_by_role("button", name="Save", exact=True).click()
    admin.get_by_role("link", name="/terms/").wait_for()
    admin.goto("/admin/siteconfig/signuplink/add/")
    admin.fill("[name=note]", "Ann")
    admin.get_by_role("button", name="Save", exact=True).click()
    link = admin.get_by_label("The link").input_value()
    look(admin)

    ann = new_page()
    try:
        ann.goto("/play/617/")
        expect(ann.get_by_text("Only members play here.")).to_be_visible()
        ann.get_by_role("link", name="Make an account").click()
        expect(ann.get_by_role("heading", name="Sign-up is by invitation")).to_be_visible()
        look(ann)
        for path in ("/terms/", "/privacy/"):
            ann.goto(path)
            look(ann)
        ann.goto(link)
        ann.fill("[name=username]", "Ann")
        for field in ("password1", "password2"):
            ann.fill(f"[name={field}]", PASSWORD)
        ann.locator("main").get_by_role("button", name="Sign up").click()
        ann.get_by_role("link", name="Play now").click()
        expect(ann.locator("[data-game]")).to_be_visible()
        expect(ann).to_have_title(re.compile(rf"Deal \d+ · {NAME}"))
    finally:
        Site.objects.all().delete()
        wait_for_the_name(ann, "FreeCell")
