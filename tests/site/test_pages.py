import pytest

from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits

PAGES = ["/", "/how-to-play/", "/accounts/signup/", "/accounts/login/", "/nowhere/"]


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_pages_are_accessible_and_fit_the_screen(new_page, viewport, scheme):
    page = new_page(viewport=viewport, color_scheme=scheme)
    for path in PAGES:
        page.goto(path)
        assert_accessible(page)
        assert_fits(page)
