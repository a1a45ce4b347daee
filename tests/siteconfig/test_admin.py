"""What an operator sets in the admin, and where it shows."""

import io
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from PIL import Image

from siteconfig import current, logos
from siteconfig.markdown import as_html
from siteconfig.models import Page, Site
from tests.hosting.sites import free_port
from tests.support.players import client_for, make_user
from tests.support.site_settings import FORM, picture, set_site

NAME = 'Zoë\'s <b>"Cards", Ltd'
ESCAPED = "Zoë&#x27;s &lt;b&gt;&quot;Cards&quot;, Ltd"
TEST_MAIL = "/admin/siteconfig/site/test-mail/"


@pytest.fixture
def operator(db, client):
    client.force_login(make_user("root", is_staff=True, is_superuser=True))
    return client


def save(operator, **fields):
    return operator.post(FORM, {"name": "Club", "signup": "open", "allows_guests": "on"} | fields)


def upload(content, name="logo.png"):
    return SimpleUploadedFile(name, content, "image/png")


def test_the_name_contact_and_announcement_show_everywhere_as_text(operator, mailoutbox):
    news = "Back at **six**. [More](https://example.org) <script>"
    save(operator, name=f" {NAME}\u202e ", contact="mailto:z@example.org", announcement=news)
    visitor = client_for()
    for path in ("/", "/play/", "/nowhere/", "/admin/login/", "/accounts/signup/"):
        assert ESCAPED in visitor.get(path).text.partition("</title>")[0], path
    home = visitor.get("/").text
    assert '<strong>six</strong>. <a href="https://example.org">More</a> &lt;script&gt;' in home
    assert 'href="mailto:z@example.org"' in home
    assert "Zoë's <b>" in visitor.get("/tournaments/calendar.ics").text

    form = {"username": "carol", "email": "c@example.org"}
    form |= dict.fromkeys(("password1", "password2"), "a column kept empty")
    visitor.post("/accounts/signup/", form, format="multipart")
    sent = message_from_bytes(mailoutbox[0].message().as_bytes(), policy=policy.default)
    assert [(a.display_name, a.addr_spec) for a in sent["From"].addresses] == [
        (NAME, "freecell@localhost")
    ]
    assert mailoutbox[0].subject.startswith(f"[{NAME}] ")
    assert mailoutbox[0].body.endswith(f"{NAME}\nhttp://testserver/\nContact: z@example.org")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "\u200b"}, "a name that can be seen"),
        ({"name": "a\0"}, "Null characters"),
        ({"name": "a" * 41}, "at most 40"),
        ({"contact": "javascript://x.org/%0aalert(1)"}, "Write one email address"),
        ({"contact": "ask Bob"}, "Write one email address"),
        ({"announcement": "a" * 401}, "at most 400"),
        ({"signup": "maybe"}, "valid choice"),
    ],
)
def test_bad_input_is_named_and_nothing_is_saved(operator, fields, message):
    assert message in save(operator, **fields).text
    assert not Site.objects.exists()


def test_a_logo_is_drawn_again_and_nothing_else_of_the_upload_is_served(operator):
    script = b"<script>alert(1)</script>"
    save(operator, new_logo=upload(picture(kind="JPEG", comment=script) + script, "logo.html"))
    address = f"/logo.png?v={current.current_site().logo_version}"
    assert address in operator.get("/").text
    current.keep(Site())  # As a process that has not heard yet.
    served = client_for().get(address)
    assert served["Content-Type"] == "image/png"
    assert "immutable" in served["Cache-Control"]
    assert script not in served.content
    assert Image.open(io.BytesIO(served.content)).size == (256, 128)

    save(operator, name="Renamed")
    assert operator.get("/logo.png")["Cache-Control"] == "no-cache"
    save(operator, usual_logo="on")
    assert operator.get(address).status_code == 404


def test_a_logo_stays_visible_on_the_dark_header():
    def stored(image):
        image.save(file := io.BytesIO(), "PNG")
        return Image.open(io.BytesIO(logos.redrawn(upload(file.getvalue()))))

    def bar(colour):
        image = Image.new("RGBA", (256, 256))
        image.paste(colour, (0, 128, 256, 129))
        return image

    assert stored(bar("navy")).getpixel((128, 64)) == (255, 255, 255, 255)
    assert stored(bar("navy")).getpixel((128, 127)) == (0, 0, 128, 255)
    for seen_already in (bar("gold"), bar((0, 0, 0, 0)), Image.new("RGBA", (9, 9), "navy")):
        assert stored(seen_already).tobytes() == seen_already.tobytes()
    assert stored(Image.new("I;16", (9, 9), 0x8000)).getpixel((0, 0)) == (128, 128, 128, 255)


def test_what_is_not_a_small_picture_is_refused(operator):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'
    for content, message in {
        svg: "Export an SVG as PNG",
        picture()[:200]: "not a whole PNG",
        picture((4097, 1)): "4,096 pixels",
        picture() + bytes(logos.MAX_BYTES): "at most 400 KB",
    }.items():
        assert message in save(operator, new_logo=upload(content)).text
    assert not Site.objects.exists()


def test_pages_appear_in_the_footer_once_written(operator):
    assert operator.get("/terms/").status_code == 404
    assert "/terms/" not in operator.get("/").text
    for slug in Page.Slug:
        text = f"\ufeff# Our {slug}\r\n\r\nBe kind."
        operator.post("/admin/siteconfig/page/add/", {"slug": slug, "text": text})
        assert f"<h2>Our {slug}</h2>" in operator.get(f"/{slug}/").text
        assert f'href="/{slug}/"' in operator.get("/").text
    assert "On the server" in operator.get("/privacy/").text
    assert "accept the" in client_for().get("/accounts/signup/").text

    terms = Page.objects.get(slug="terms")
    operator.post(f"/admin/siteconfig/page/{terms.pk}/delete/", {"post": "yes"})
    assert operator.get("/terms/").status_code == 404


def test_markdown_has_no_script_no_inline_style_and_no_picture_from_elsewhere():
    html = as_html(
        "<img onerror=x>\n\n[a](javascript:x) ![b](https://example.org/b.png)\n\n|c|\n|-:|\n|1|"
    )
    assert '<td data-align="right">1</td>' in html
    assert ' <a href="https://example.org/b.png">b</a>' in html
    assert as_html("![](/c.png) ![d](javascript:x)").startswith('<p><a href="/c.png">/c.png</a> ![')
    assert as_html("[![<e>](/e.png)](/f)") == '<p><a href="/f">&lt;e&gt;</a></p>\n'
    for forbidden in ("<img", 'href="javascript', "style="):
        assert forbidden not in html
    assert as_html(">" * 5000 + "[" * 5000).startswith("<blockquote>")


def test_the_overview_lists_what_is_unset_until_it_is_set(operator, settings):
    def unset():
        return [each.what for each in operator.get("/admin/").context["unset"]]

    pages = ["Privacy", "Terms", "Imprint"]
    assert unset() == ["Name", "Logo", "Contact", *pages, "Mail server", "Public address"]
    for slug in Page.Slug:
        Page.objects.create(slug=slug, text="Ours")
    save(operator, contact="https://example.org", new_logo=upload(picture()), signup="invite")
    settings.EMAIL_BACKEND = "freecell_site.backends.smtp.EmailBackend"
    settings.FREECELL_URL = "https://example.org"
    assert unset() == ["Invitation link"]
    listed = operator.post(
        "/admin/siteconfig/signuplink/add/", {"note": "Ann", "max_uses": 1}, follow=True
    )
    assert "https://example.org/accounts/signup/?invitation=" in listed.text
    assert unset() == []


def test_a_test_mail_says_what_became_of_it(operator, settings, mailoutbox):
    def answer(to="root@example.org"):
        return operator.post(TEST_MAIL, {"to": to}, follow=True).text

    assert "Enter a valid email address" in answer("root\n@")
    assert "Nothing was sent. Without FREECELL_SMTP_URL" in answer()
    assert [mail.subject for mail in mailoutbox] == ["[FreeCell] A test"]
    settings.EMAIL_BACKEND = "freecell_site.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "Connection refused" in answer()

    inbox = Inbox()
    server = Controller(inbox, hostname="127.0.0.1", port=settings.EMAIL_PORT, ready_timeout=60)
    server.start()
    try:
        assert "The mail server took a mail for root@example.org" in answer()
    finally:
        server.stop()
    assert inbox.recipients == ["root@example.org"]


class Inbox:
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.recipients = envelope.rcpt_tos
        return "250 OK"


def test_a_moderator_is_not_an_operator(db, client):
    moderator = make_user("moderator", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    client.force_login(moderator)
    assert "Still unset" not in client.get("/admin/").text
    for path in (FORM, TEST_MAIL, "/admin/siteconfig/page/add/", "/admin/siteconfig/signuplink/"):
        assert client.post(path, {"name": "Mine", "to": "m@example.org"}).status_code == 403


def test_no_page_reads_the_settings_and_an_idle_process_reads_one_column(
    db, client, django_assert_num_queries
):
    set_site(name="Club", announcement="Hello")
    with django_assert_num_queries(0):
        assert "Hello" in client.get("/how-to-play/").text
    with django_assert_num_queries(1):
        current.refresh_the_site()


def test_an_error_page_needs_no_database(monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(current, "_copy", None)
    monkeypatch.setattr(current, "refresh_the_site", fail)
    assert current.site_name() == "FreeCell"
