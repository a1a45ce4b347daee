"""The privacy page accounts for all that is stored. A new table or key needs its line there."""

import re

from django.apps import apps
from django.conf import settings

from accounts.models import User
from freecell_site.privacy import IN_THE_BROWSER, ON_THE_SERVER
from tests.support.accounts import guest_with_a_game
from tests.support.players import PASSWORD
from tests.support.reference import ROOT

ABOUT_NOBODY = {
    "analysis.DealFacts",
    "auth.Group",
    "auth.Group_permissions",
    "auth.Permission",
    "common.Schedule",
    "contenttypes.ContentType",
    "leaderboards.UnjudgedDeal",
    "learning.DailyPuzzle",
    "moderation.BlockedName",
    "siteconfig.Page",
    "siteconfig.Site",
    "socialaccount.SocialApp",
    "socialaccount.SocialToken",  # Never written: see below.
    "tournaments.Daily",
}
# `remember("pause", …)`, or `remember(UNSENT, …)` with `const UNSENT = "…"` in the same file.
STORING = re.compile(r"(?<!function )\bremember\(\s*(?:[\"`]([^\"`$]+)|(\w+))")
OTHER_WAYS = re.compile(r"Storage\.setItem|indexedDB|caches\.open|cookie =")


def names_in(rows):
    return {name for row in rows for name in row.names.split()}


def test_every_table_is_on_the_page_or_is_about_nobody():
    models = {model._meta.label: model for model in apps.get_models(include_auto_created=True)}
    assert set(models) == names_in(ON_THE_SERVER) | ABOUT_NOBODY, "See freecell_site/privacy.py"
    for label in ABOUT_NOBODY:
        assert User not in [field.related_model for field in models[label]._meta.fields], label
    assert not getattr(settings, "SOCIALACCOUNT_STORE_TOKENS", False)


def test_every_key_in_browser_storage_is_on_the_page():
    keys = set()
    for script in (ROOT / "frontend" / "static").rglob("*.js"):
        source = script.read_text()
        for literal, constant in STORING.findall(source):
            keys.add(literal or re.search(rf'const {constant} = "(.+?)"', source)[1])
        if script.name == "worker.js":
            keys.add("caches")
            source = source.replace("caches.open", "")
        if script.name != "storage.js":
            assert not OTHER_WAYS.search(source), script
    assert "pause" in keys
    assert keys <= names_in(IN_THE_BROWSER), "See freecell_site/privacy.py"


def test_a_visit_sets_only_the_cookies_on_the_page(alice, client):
    page = client.get("/privacy/")
    assert not client.cookies
    assert all(str(row.title) in page.text for row in (*ON_THE_SERVER, *IN_THE_BROWSER))

    browser, _ = guest_with_a_game()
    browser.post("/accounts/login/", {"login": "alice", "password": PASSWORD})
    browser.post("/accounts/logout/")
    assert set(browser.cookies) == {"sessionid", "csrftoken", "messages"}
    assert set(browser.cookies) <= names_in(IN_THE_BROWSER)
    assert settings.SESSION_COOKIE_AGE == 365 * 24 * 3600
