"""A site's mail, through a real SMTP server that takes it, refuses it or never answers."""

import asyncio
import email
import email.policy
import re

import pytest
from aiosmtpd.controller import Controller

from tests.hosting.sites import Visitor, free_port
from tests.support import needs
from tests.support.players import PASSWORD
from tests.support.server import wait_for

ANSWER_S = 5


class PostOffice:
    def __init__(self):
        self.mood, self.port, self.asked_for, self.delivered = "takes", free_port(), [], []

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.asked_for.append(address)
        if self.mood == "hangs":
            await asyncio.Event().wait()
        if self.mood == "refuses":
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.delivered.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"

    def link_to(self, address, path):
        texts = (mail.get_content() for mail in self.delivered if mail["To"] == address)
        return next(filter(None, (re.search(rf"http://\S+{path}\S+", t) for t in texts)), [None])[0]


@pytest.fixture(scope="module")
def post_office():
    needs.one_run_only()
    office = PostOffice()
    smtp = Controller(office, hostname="127.0.0.1", port=office.port)
    smtp.start()
    yield office
    smtp.stop()


@pytest.fixture(scope="module")
def web(new_site, post_office):
    return new_site(FREECELL_SMTP_URL=f"smtp://127.0.0.1:{post_office.port}").serve()


def sign_up_and_forget_the_password(web, name):
    address = f"{name}@example.org"
    form = {"username": name, "email": address, "password1": PASSWORD, "password2": PASSWORD}
    for path in ("/accounts/signup/", "/accounts/password/reset/"):
        assert Visitor(web.url).send(path, data=form, timeout=ANSWER_S).status_code == 302
    return address


def test_the_links_in_the_mail_confirm_the_address_and_reset_the_password(web, post_office):
    post_office.mood = "takes"
    address, reader = sign_up_and_forget_the_password(web, "alice"), Visitor(web.url)
    confirmation = wait_for(lambda: post_office.link_to(address, "/confirm-email/"))
    assert reader.send(confirmation).is_redirect
    assert reader.send("/accounts/password/reset/", data={"email": address}).is_redirect
    reset = wait_for(lambda: post_office.link_to(address, "/reset/key/"))
    form = reader.get(reset).headers["Location"]
    assert reader.send(
        form, data=dict.fromkeys(("password1", "password2"), "new cells")
    ).is_redirect
    assert reader.sign_in(address, "new cells")


@pytest.mark.parametrize(
    ("mood", "reason"), [("refuses", "No such mailbox"), ("hangs", "timed out")]
)
def test_a_mail_server_that_fails_holds_up_no_page_and_is_logged(web, post_office, mood, reason):
    post_office.mood = mood
    address = sign_up_and_forget_the_password(web, f"bob-{mood}")
    assert Visitor(web.url).sign_in(f"bob-{mood}")
    wait_for(lambda: post_office.asked_for.count(address) == 2)
    web.says(f"Mail could not be sent: .*{reason}")
    assert "Traceback" not in web.log()
