import logging

from common.outages import database_failure


class WithoutOutageTracebacks(logging.Filter):
    """While the database is down every request fails the same way, and one line says it all."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and (failure := database_failure(record.exc_info[1])):
            record.msg, record.args = "%s (%s)", (record.getMessage(), failure)
            record.exc_info = None
        return True
