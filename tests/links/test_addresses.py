import re
from urllib.robotparser import RobotFileParser

import pytest

from common.days import today
from games.clubs.services import create_club
from games.tournaments.models import Daily
from siteconfig.models import SignUpLink
from tests.support.players import make_user, win
from tests.support.races import Room
from tests.support.site_settings import set_site
from tests.support.tournaments import Cup, make_series

TAILS = [".", ",", ")", ").", "!", "%3F", "...", "…", "。", "”", ">", "*", "_", "%20", "\u200b"]


def test_a_mangled_link_leads_to_its_page(alice, client):
    for path in (
        f"/races/{Room(alice).code}/",
        f"/tournaments/{Cup(alice).code}/",
        make_series(alice).get_absolute_url(),
        win(alice).get_absolute_url(),
        create_club(owner=alice, name="Hush", joining="invite").invitation_path,
    ):
        start, code = path[:-1].rsplit("/", 1)
        forms = [path.upper(), path[:-1].upper(), f"{start}/{code.upper()}/", f"{path[:-1]}./"]
        forms += [f"{path}/"]
        forms += [form + tail for form in (path, path[:-1], path.upper()) for tail in TAILS]
        for form in forms:
            assert client.get(form).get("Location") == path, form
        assert client.get(path).status_code == 200
    assert client.get("/PLAY/617/).?x=1")["Location"] == "/play/617/?x=1"


def test_a_name_keeps_its_own_full_stop(db, client):
    make_user("J.R.")
    for path in ("/players/J.R.", "/players/J.R./", "/players/J.R.),", "/PLAYERS/J.R./"):
        assert "J.R. at FreeCell" in client.get(path, follow=True).text


def test_punctuation_that_could_be_part_of_a_name_is_dropped_if_it_is_not(alice, client):
    club = create_club(owner=alice, name="Office").get_absolute_url()
    for path in ("/players/alice/", club, "/"):
        for tail in TAILS:
            assert client.get((path[:-1] or "/") + tail).get("Location") == path, (path, tail)


def test_an_invitation_to_sign_up_works_in_capitals(db, client):
    set_site(signup="invite")
    link = SignUpLink.objects.create(note="Ann")
    assert "password1" in client.get(link.path.upper(), follow=True).text


@pytest.mark.parametrize(
    "path", ["/nowhere.", "/races/!!!/", "/races/nosuchroom.", "/%2Fexample.org/.", "/api/v1/me/."]
)
def test_other_addresses_stay_missing(db, client, path):
    assert client.get(path, follow=True).status_code == 404


def test_a_page_has_one_canonical_address(alice, client, settings):
    settings.FREECELL_URL = "https://cards.example.org"
    page = client.get("/players/ALICE/?utm_source=chat").text
    assert '<link rel="canonical" href="https://cards.example.org/players/alice/">' in page
    assert 'content="https://cards.example.org/previews/players/' in page


def test_the_sitemap_has_only_what_the_site_lists(alice, client):
    public, unlisted, room = Cup(alice), Cup(alice, visibility="link"), Room(alice)
    club = create_club(owner=alice, name="Office")
    private = Cup(alice, club=create_club(owner=alice, name="Hush", joining="invite").slug)
    Daily.objects.create(day=today(), deal=1)
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())

    (address,) = robots.site_maps()
    sitemap = client.get(address).text
    paths = re.findall("<loc>http://testserver(.*?)</loc>", sitemap)
    assert {"/", club.get_absolute_url(), f"/tournaments/{public.code}/"} <= set(paths)
    assert not [
        each for each in (unlisted.code, private.code, room.code, "hush") if each in sitemap
    ]
    for path in (*paths, f"/races/{room.code}/", "/previews/site.png"):
        assert robots.can_fetch("Twitterbot", path)
        assert client.get(path).status_code == 200
    assert robots.can_fetch("Twitterbot", SignUpLink().path)
    for path in ("/api/v1/me/", "/accounts/signup/?next=/"):
        assert not robots.can_fetch("Googlebot", path)


def test_home_screens_and_old_browsers_find_an_icon(db, client):
    (touch_icon,) = re.findall('rel="apple-touch-icon" href="(.*?)"', client.get("/").text)
    for path, size in ((touch_icon, 180), ("/favicon.ico", 48)):
        assert int.from_bytes(client.get(path).content[16:20]) == size
