"""Passkeys with Chromium's virtual authenticator, and a provider's pages under the site's CSP."""

from playwright.sync_api import expect

from accounts.models import User
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.players import PASSWORD


def press(page, name, role="button"):
    page.locator("main").get_by_role(role, name=name, exact=True).click()


def check(page, heading):
    expect(page.locator("h1")).to_have_text(heading)
    page.wait_for_load_state()
    assert_accessible(page)
    assert_fits(page)


def test_a_passkey_signs_in_alone_and_is_a_second_factor(new_page, server, alice):
    # A passkey belongs to a name, never to an IP address.
    page = new_page(alice, viewport=PHONE, base_url=f"http://localhost:{server.port}")
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
    options = {"protocol": "ctap2", "transport": "internal", **abilities}
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})

    def sign_out_and_open(path):
        page.context.clear_cookies()
        page.goto(path)

    page.goto("/accounts/2fa/webauthn/add/")
    check(page, "Confirm that it is you")
    page.fill("[name=password]", PASSWORD)
    press(page, "Confirm")
    check(page, "Add a passkey")
    page.fill("[name=name]", "My phone")
    page.keyboard.press("Enter")
    check(page, "Your recovery codes")
    page.goto("/accounts/2fa/webauthn/add/")
    press(page, "Add passkey")
    expect(page.get_by_role("alert")).to_contain_text("already has a passkey")
    press(page, "Cancel", "link")
    check(page, "Passkeys and codes")
    expect(page.locator("main")).to_contain_text("My phone")

    sign_out_and_open("/play/617/")
    game = page.locator("[data-game]:not([data-game=''])").get_attribute("data-game")
    page.goto("/accounts/login/?next=/accounts/devices/")
    press(page, "Use a passkey")
    check(page, "Devices")
    assert alice.games.get().pk == game

    sign_out_and_open("/accounts/tokens/")
    page.fill("[name=login]", "alice")
    page.fill("[name=password]", PASSWORD)
    press(page, "Sign in")
    check(page, "One more step")
    press(page, "Use a passkey")
    check(page, "Tokens")

    User.objects.filter(pk=alice.pk).update(is_active=False)
    sign_out_and_open("/accounts/login/")
    press(page, "Use a passkey")
    page.wait_for_url("**/notices/")
    assert page.request.get("/api/v1/me/").json()["username"] is None


def test_a_visitor_signs_up_through_a_provider(new_page, start_server, issuer):
    site = start_server(
        FREECELL_OIDC="acme",
        FREECELL_OIDC_ACME_URL=issuer,
        FREECELL_OIDC_ACME_CLIENT_ID="freecell",
        FREECELL_OIDC_ACME_SECRET="a shared secret",
    )
    page = new_page(base_url=site.url)
    # The provider's page names a stylesheet on the internet.
    page.route(lambda url: not url.startswith((site.url, issuer)), lambda route: route.abort())
    page.goto("/accounts/signup/?next=/accounts/connections/")
    press(page, "Continue with Acme")
    page.fill("input[name=sub]", "carol@example.org")
    page.keyboard.press("Enter")
    check(page, "Choose your name")
    page.fill("[name=username]", "carol")
    press(page, "Sign up")
    check(page, "Connections")
    expect(page.locator("main")).to_contain_text("carol@example.org")
