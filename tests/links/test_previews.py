"""Links as a chat program reads them: no cookies, the tags, then the picture."""

import html
import re
import struct
from dataclasses import replace
from datetime import timedelta
from urllib.parse import quote

import pytest
from babel.messages.pofile import read_po
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils.translation import get_language

from accounts.models import User
from common.days import today
from freecell_site.links import lettering, pictures, previews, views
from freecell_site.links.previews import FACE_DOWN, site_preview
from frontend.catalogues import FOLDER
from games.analysis.models import DealFacts
from games.clubs.services import create_club
from games.records.models import Game
from games.tournaments.models import Daily
from siteconfig import current
from siteconfig.models import SignUpLink, Site
from tests.support.players import client_for, make_user, start, win
from tests.support.races import Room
from tests.support.site_settings import set_site
from tests.support.tournaments import Cup, make_series

SECRET = 738291


def tags_of(path, viewer=None):
    page = client_for(viewer).get(path)
    assert page.status_code == 200
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page.text)
    return {name: html.unescape(value) for name, value in found}


def size_of(answer):
    assert (answer.status_code, answer["Content-Type"]) == (200, "image/png")
    assert answer.content.startswith(b"\x89PNG")
    return struct.unpack(">II", answer.content[16:24])


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """Each preview that a picture was drawn of."""
    seen = []

    def draw(preview, site):
        seen.append(preview)
        return pictures.draw_preview(preview, site)

    views._drawn.clear()
    monkeypatch.setattr(views, "draw_preview", draw)
    return seen


def test_every_kind_of_page_has_words_and_a_picture_of_its_own(alice, bob, drawn):
    game, yesterday = win(alice, 617), today() - timedelta(days=1)
    Daily.objects.create(day=yesterday, deal=5)
    club = create_club(owner=alice, name="Office")
    titles = {
        "/": "Play FreeCell and race your friends",
        f"/races/{Room(alice).code}/": "Join alice’s FreeCell race",
        f"/games/{game.pk}/": "alice won FreeCell deal 617",
        f"/games/{game.pk}/ghost/": "Beat alice’s 1:30.0 at FreeCell",
        "/deals/11982/": "FreeCell deal 11982",
        "/play/8589934591/": "FreeCell deal 8589934591",
        "/daily/": "The daily FreeCell deal",
        f"/daily/{yesterday}/": f"The daily FreeCell deal of {yesterday.day} {yesterday:%B %Y}",
        f"/tournaments/{Cup(alice, bob).code}/": "Lunch arena, a FreeCell tournament",
        make_series(alice).get_absolute_url(): "Lunch arena, a series of FreeCell tournaments",
        club.get_absolute_url(): "Office, a FreeCell club",
        club.invitation_path: "Join Office, a FreeCell club",
        "/players/alice/": "alice at FreeCell",
    }

    def rows():
        return [model.objects.count() for model in (User, Session, Game, Daily, DealFacts)]

    before, files = rows(), set()
    for path, title in titles.items():
        tags = tags_of(path)
        assert (tags["title"], tags["url"]) == (title, f"http://testserver{path}")
        assert tags["description"]
        picture = Client().get(tags["image"])
        assert size_of(picture) == (1200, 630)
        assert not picture.cookies
        files.add(picture.content)
    assert len(files) == len(titles)
    assert rows() == before
    assert drawn[9].facts[0].endswith("at 18:00, UTC")
    assert drawn[2].columns[0] == ("7D", "TD", "TH", "KD", "4C", "4S", "JD")


def test_a_picture_is_drawn_once_and_then_not_even_sent(alice, client, drawn):
    address = tags_of("/players/alice/")["image"]
    first = client.get(address)
    assert client.get(address).content == first.content
    assert "public" in first["Cache-Control"]
    assert client.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert len(drawn) == 1

    game = win(alice)
    assert tags_of("/players/alice/")["image"] != address
    User.objects.filter(pk=alice.pk).update(is_active=False)
    assert client.get(address).status_code == 404
    assert tags_of(f"/games/{game.pk}/ghost/")["title"].startswith("Beat a player’s")


def test_previews_carry_the_operators_name_and_logo(db, client, monkeypatch):
    def pictures_now():
        return {client.get(path).content for path in (tags_of("/")["image"], "/favicon.ico")}

    usual = pictures_now()
    monkeypatch.setattr(current, "_copy", Site(name="Card Room", logo=pictures.draw_icon(64, b"")))
    assert tags_of("/")["site_name"] == "Card Room"
    assert not usual & pictures_now()


def test_an_invitation_to_sign_up_has_a_preview_that_neither_repeats_nor_uses_its_code(db, client):
    set_site(name="Card Room", signup="invite")
    link = SignUpLink.objects.create(note="Ann")
    tags = tags_of(link.path)
    assert tags["title"] == "Join Card Room"
    assert "url" not in tags  # Some chat programs would link to that instead.
    assert link.code not in repr(tags)
    assert size_of(client.get(tags["image"])) == (1200, 630)
    assert 'content="noindex"' in client.get(link.path).text
    assert SignUpLink.objects.usable().exists()
    assert "a-key" not in repr(tags_of("/accounts/confirm-email/a-key/"))


def test_only_drawing_is_limited(db, client, rate_limits, monkeypatch):
    monkeypatch.setattr(
        views, "DRAWINGS", views.Limit("new preview pictures", "1/hour", "Too many.")
    )
    statuses = [client.get(f"/previews/deals/{n}.png").status_code for n in (1, 1, 2, 1)]
    assert statuses == [200, 200, 429, 200]


def test_a_picked_deal_is_face_down_until_its_race_is_over(alice, bob, client, drawn):
    room = Room(alice, bob).run(deal=SECRET)
    path = f"/races/{room.code}/"
    tags = tags_of(path, alice)
    client.get(tags["image"])
    assert tags == tags_of(path)
    assert drawn[-1].columns == FACE_DOWN
    assert str(SECRET) not in repr((tags, drawn))

    room.do(alice, "forfeit")
    assert client.get(f"/previews/games/{alice.games.get().pk}.png").status_code == 404
    room.do(bob, "forfeit")
    client.get(tags_of(path)["image"])
    assert f"Deal {SECRET}" in drawn[-1].facts
    assert drawn[-1].columns != FACE_DOWN


def test_todays_deal_is_face_down(db, client, drawn):
    Daily.objects.create(day=today(), deal=SECRET)
    for path in ("/daily/", f"/daily/{today()}/"):
        client.get(tags_of(path)["image"])
        assert drawn[-1].columns == FACE_DOWN
    assert str(SECRET) not in repr(drawn)
    assert client.get(f"/previews/daily/{today() + timedelta(days=1)}.png").status_code == 404


def test_what_a_visitor_cannot_open_has_no_preview_even_for_its_owner(alice, client, drawn):
    club = create_club(owner=alice, name="Hush", joining="invite")
    private = [
        start(alice).get_absolute_url(),
        f"/races/{Room(alice, visibility='friends').code}/",
        club.get_absolute_url(),
        f"/tournaments/{Cup(alice, club=club.slug).code}/",
        make_series(alice, club=club.slug).get_absolute_url(),
    ]
    for path in private:
        assert tags_of(path, alice)["title"] == site_preview().title
        assert client_for(alice).get(f"/previews{path[:-1]}.png").status_code == 404
        assert "og:" not in client.get(path).text

    tags = tags_of(club.invitation_path)
    assert size_of(client.get(tags["image"])) == (1200, 630)
    assert "Hush" not in repr((tags, drawn))
    assert client.get(f"/previews/clubs/{club.slug}/join/guess.png").status_code == 404


@pytest.mark.parametrize(
    "name", ["\"><b>R&D</b> 'x", "W" * 60, "🎉🎉", "Ёлка 2", "שלום", "麻雀\uffff"]
)
def test_any_name_stays_text(alice, client, name):
    tags = tags_of(f"/tournaments/{Cup(alice, name=name).code}/")
    assert tags["title"] == f"{name}, a FreeCell tournament"
    assert size_of(client.get(tags["image"])) == (1200, 630)


def test_a_heading_loses_its_emoji_but_not_its_signs_or_its_size():
    plain, festive = (
        pictures._heading(replace(site_preview(), heading=name))
        for name in ("360° Cup®", "🎉 360° Cup®")
    )
    assert festive == plain
    assert " ".join(plain.lines) == "360° Cup®"


def test_a_name_that_no_font_has_gives_way_to_plain_words(db, client, monkeypatch):
    monkeypatch.setattr(lettering, "_system_fonts", list)
    for name in ("Игорь", "민준"):
        make_user(name)
    first, second = (client.get(tags_of(f"/players/{n}/")["image"]) for n in ("Игорь", "민준"))
    assert size_of(first) == (1200, 630)
    assert first.content == second.content
    assert tags_of("/players/민준/")["url"] == "http://testserver" + quote("/players/민준/")


@pytest.mark.parametrize("text", ["W" * 60, "The long and winding cup of the third floor " * 3])
def test_long_words_stay_inside_their_space(text):
    block = lettering.letter(
        text, font=lettering.BOLD, width=500, sizes=range(60, 39, -4), max_lines=3
    )
    assert len(block.lines) == 3
    assert block.lines[-1].endswith("…")
    assert max(map(block.font.width, block.lines)) * block.size < 520


@pytest.fixture
def worded(monkeypatch):
    """Stands in for the translations. No font of the site's has the "Spanish" letters."""
    words = {"de": "Grüße", "ja": "友だちと対戦", "es": "สวัสดี"}
    monkeypatch.setattr(lettering, "_system_fonts", list)
    monkeypatch.setattr(previews, "_", lambda text: words.get(get_language(), text))


def test_a_picture_is_in_the_language_of_the_page_that_names_it(db, worded, drawn):
    page = Client().get("/", headers={"Accept-Language": "ja"}).text
    address = html.unescape(re.search(r'og:image" content="([^"]+)', page)[1])
    japanese = Client().get(address, headers={"Accept-Language": "de"})
    german = Client().get(
        "/previews/site.png?lang=nonsense",
        headers={"Accept-Language": "de", "If-None-Match": japanese["ETag"]},
    )
    assert [each.heading for each in drawn] == ["友だちと対戦", "Grüße"]
    assert (japanese["Content-Language"], german["Content-Language"]) == ("ja", "de")
    assert size_of(german) == (1200, 630)
    assert "Accept-Language" in german["Vary"]


def test_a_language_that_no_font_has_gets_an_english_picture(db, client, worded, drawn):
    assert size_of(client.get("/previews/site.png?lang=es")) == (1200, 630)
    assert drawn == [site_preview()]


def test_the_shipped_fonts_have_all_the_japanese_of_the_pictures(monkeypatch):
    monkeypatch.setattr(lettering, "_system_fonts", list)
    texts = ["2026年12月30日 水曜日"]
    with (FOLDER / "ja.po").open("rb") as file:
        for message in read_po(file):
            if any(path.endswith("links/previews.py") for path, _ in message.locations):
                texts += message.string if message.pluralizable else [message.string]
    assert [text for text in texts if not lettering.font_for(lettering.drawable(text))] == []


def test_japanese_breaks_between_phrases_and_never_in_a_number():
    block = lettering.letter(
        "友だちと、8589934591をプレイ",
        font=lettering.BOLD,
        width=500,
        sizes=range(60, 50, -4),
        max_lines=3,
    )
    assert block.lines == ["友だちと、", "8589934591を", "プレイ"]
