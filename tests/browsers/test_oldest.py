"""What the oldest browsers are sent. `scripts/check-browsers.js` checks the rest."""

import json
import re

import httpx

from frontend.modules import ROOT
from frontend.storage import OLDEST_BROWSERS
from tests.support import needs, reference


def test_no_stylesheet_is_served_with_nesting_or_light_dark(server, settings):
    needs.one_run_only()
    hashed = json.loads((settings.STATIC_ROOT / "staticfiles.json").read_text())["paths"]
    names = [path.relative_to(ROOT).as_posix() for path in ROOT.rglob("*.css")]
    with httpx.Client(base_url=server.url, trust_env=False) as site:
        assert hashed["styles/site.css"] in site.get("/").text
        for name in names:
            served = site.get(f"/static/{hashed[name]}").raise_for_status().text
            assert not re.search(r"&|light-dark\(", served), name


def test_the_notice_and_the_readme_name_the_oldest_browsers(db, client):
    (notice,) = re.findall(r'class="too-old".*', client.get("/").text)
    for text in (notice, (reference.ROOT / "README.md").read_text()):
        assert all(version in text for version in OLDEST_BROWSERS.values())
