import logging
from collections.abc import Sequence
from threading import Thread

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

logger = logging.getLogger(__name__)


class EmailBackend(smtp.EmailBackend):
    """It sends from a thread, so no page waits for the mail server or fails with it."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        # Not a daemon: a process that is told to stop still sends what it has promised.
        Thread(target=self._send_or_log, args=[email_messages], name="mail", daemon=False).start()
        return len(email_messages)

    def _send_or_log(self, email_messages: Sequence[EmailMessage]) -> None:
        try:
            super().send_messages(email_messages)
        except (OSError, ValueError) as error:
            logger.error("Mail could not be sent: %s. Check FREECELL_SMTP_URL.", error)
