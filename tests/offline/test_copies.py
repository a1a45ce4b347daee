"""What the service worker is given to keep, and what browsers must not keep."""

import json
import re
from io import BytesIO

import pytest
from PIL import Image

from tests.support.players import client_for, start
from tests.support.site_settings import set_site


def to_keep(client, query=""):
    return json.loads(re.match(r"self.COPY = (.*);", client.get(f"/sw.js{query}").text)[1])


def test_the_manifest_names_the_site_and_its_icons_have_their_sizes(db, client):
    set_site(name="Cells & Co")
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["display"]) == ("Cells & Co", "standalone")
    sizes = [Image.open(BytesIO(client.get(i["src"]).content)).size for i in manifest["icons"]]
    assert sizes == [(192, 192), (512, 512)]


def test_a_copy_is_the_same_whoever_asks(alice, client):
    start(alice, 617)
    for address in to_keep(client)["pages"].values():
        visitors, members = (
            re.sub(r'nonce="\S+"', "", each.get(address).text)
            for each in (client, client_for(alice))
        )
        assert "data-offline-copy" in visitors
        assert visitors == members


def test_another_language_or_name_is_another_copy_and_the_old_one_is_refused(db, client):
    english, german = to_keep(client, "?language=xx"), to_keep(client, "?language=de")
    assert 'lang="en"' in client.get(english["pages"]["table"]).text[:100]
    assert 'lang="de"' in client.get(german["pages"]["table"]).text[:100]
    set_site(name="Another")
    assert len({english["name"], german["name"], to_keep(client)["name"]}) == 3
    assert client.get(english["pages"]["table"]).status_code == 404


@pytest.mark.parametrize(
    "path", ["/", "/players/alice/", "/leaderboards/", "/friends/", "/api/v1/me/", "/analysis/"]
)
def test_no_browser_stores_what_a_player_was_shown(alice, path):
    assert "no-store" in client_for(alice).get(path)["Cache-Control"]
