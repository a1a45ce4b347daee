"""Driving Chromium as a player does."""

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings

from tests.support.players import PASSWORD, client_for

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
PHONE_SIDEWAYS = {"width": 844, "height": 390}


def session_cookie(user):
    return client_for(user).cookies[settings.SESSION_COOKIE_NAME].value


def sign_up(page, username, email=""):
    """Through the form."""
    page.goto("/accounts/signup/")
    page.fill("[name=username]", username)
    page.fill("[name=email]", email)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.locator("main").get_by_role("button", name="Sign up").click()
    page.wait_for_selector(f"body[data-player='{username}']")


def sign_in(page, username):
    """From the page on show, by the header's link."""
    page.locator(".site-header").get_by_role("link", name="Sign in").click()
    page.fill("[name=login]", username)
    page.fill("[name=password]", PASSWORD)
    page.locator("main").get_by_role("button", name="Sign in").click()
    page.wait_for_selector(f"body[data-player='{username}']")


def assert_accessible(page):
    # Preloading copies a stylesheet that has an @import, as the admin's do, against the CSP.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, results.generate_report()


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
