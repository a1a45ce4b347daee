"""Log lines as text or JSON, with whatever could open an account or a service struck out."""

import json
import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from common.outages import database_failure

_SECRET_PATTERNS = (
    r"(?<=://)[^/\s]*:[^/\s]*(?=@)",  # The user and password in an address.
    r"(?<=password=)[^\s&]+",
    r"(?<=/reset/key/)[^/\s]+",
    r"(?<=/confirm-email/)[^/\s]+",
    r"(?<=invitation=)[^\s&]+",
    r"freecell_[0-9a-f]{64}",  # A program's token.
    r"argon2\$\S+",  # PostgreSQL quotes the row that broke a constraint.
)


class Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._as_json = as_json
        literals = (re.escape(secret) for secret in secrets if secret)
        self._secret = re.compile("|".join((*literals, *_SECRET_PATTERNS)))

    def format(self, record: logging.LogRecord) -> str:
        if not self._as_json:
            return self._strike(super().format(record))
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": self._strike(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self._strike(self.formatException(record.exc_info))
        return json.dumps(line)

    def _strike(self, text: str) -> str:
        return self._secret.sub("[secret]", text)


class WithoutOutageTracebacks(logging.Filter):
    """While the database is down every request fails the same way, and one line says it all."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and (failure := database_failure(record.exc_info[1])):
            record.msg, record.args = "%s (%s)", (record.getMessage(), failure)
            record.exc_info = None
        return True
