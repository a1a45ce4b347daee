"""Whom the site's mail is from, and where it goes."""

from email.utils import parseaddr, quote

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.http import HttpRequest
from django.template.loader import render_to_string

from siteconfig.current import site_name


def sender() -> str:
    """Under the site's name, unless FREECELL_MAIL_FROM has one of its own."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    return settings.DEFAULT_FROM_EMAIL if name else f'"{quote(site_name())}" <{address}>'


def titled(subject: str) -> str:
    return f"[{site_name()}] {subject}"


def has_a_server() -> bool:
    return settings.EMAIL_BACKEND.endswith(".smtp.EmailBackend")


def where_it_goes() -> str:
    """Without a server."""
    is_filed = ".filebased." in settings.EMAIL_BACKEND
    place = "written to mail/ in the data folder" if is_filed else "printed on the server's console"
    return f"Without FREECELL_SMTP_URL, mail is only {place}."


def send_a_test(request: HttpRequest, to: str) -> None:
    """Unlike the site's other mail it waits for the server, and raises what goes wrong."""
    waiting = "django.core.mail.backends.smtp.EmailBackend" if has_a_server() else None
    body = render_to_string("account/email/test_message.txt", request=request).strip()
    EmailMessage(titled("A test"), body, sender(), [to], connection=get_connection(waiting)).send()
