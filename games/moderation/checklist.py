"""What an operator has still to do before opening the site, for the admin's first page."""

from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse

from siteconfig import mail
from siteconfig.current import current_site
from siteconfig.models import DEFAULT_NAME, Page, SignUp, SignUpLink

_PAGES = {
    Page.Slug.PRIVACY: "The page lists what the software stores, but not who you are.",
    Page.Slug.TERMS: "The rules that players agree to when they sign up.",
    Page.Slug.IMPRINT: "Who runs the site. Some countries require one.",
}


@dataclass(frozen=True)
class Unset:
    what: str
    why: str
    url: str = ""
    """Empty for what is set in the environment."""


def still_unset() -> list[Unset]:
    site, form = current_site(), reverse("admin:siteconfig_site_change", args=[1])
    write, invite = reverse("admin:siteconfig_page_add"), reverse("admin:siteconfig_signuplink_add")
    checks = [
        (site.name != DEFAULT_NAME, Unset("Name", f"The site is called {DEFAULT_NAME}.", form)),
        (site.logo, Unset("Logo", "The header has the usual one.", form)),
        (site.contact, Unset("Contact", "Players have no way to reach you.", form)),
        *(
            (slug in site.pages, Unset(str(slug.label), why, f"{write}?slug={slug}"))
            for slug, why in _PAGES.items()
        ),
        (
            site.signup_in_force != SignUp.INVITE or SignUpLink.objects.usable().exists(),
            Unset("Invitation link", "Sign-up needs one, and none is usable.", invite),
        ),
        (
            mail.has_a_server(),
            Unset("Mail server", f"{mail.where_it_goes()} No reset or confirmation arrives."),
        ),
        (
            settings.FREECELL_URL.startswith("https:"),
            Unset("Public address", "Set FREECELL_URL to an https address, for secure cookies."),
        ),
    ]
    return [unset for is_set, unset in checks if not is_set]
