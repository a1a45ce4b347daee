"""Rate limits, counted atomically in Redis where there is one and in memory otherwise."""

import ipaddress
import logging
import math
import time
from dataclasses import dataclass
from functools import cache

import limits
from django.conf import settings
from django.http import HttpRequest
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from common.errors import TooFastError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limit:
    what: str
    """A plural, for the message and the counter's key: "new games"."""
    rate: str
    """Like "30/minute" or "10/5 seconds"."""

    def hit(self, key: object) -> None:
        """Count one use by `key` (a user's id, an address), or raise TooFastError."""
        if not settings.FREECELL_RATE_LIMITS:
            return
        rate, counter = _parse(self.rate), limiter()
        try:
            if counter.hit(rate, self.what, str(key)):
                return
            resets_at = counter.get_window_stats(rate, self.what, str(key)).reset_time
        except StorageError as error:
            logger.warning("Not limiting %s while Redis is away: %s", self.what, error)
            return
        wait = max(1, math.ceil(resets_at - time.time()))
        raise TooFastError(
            "too_fast",
            f"Too many {self.what}: the limit is {rate}. Try again in {wait} s.",
            retry_after_s=wait,
        )


def address_of(request: HttpRequest) -> str:
    """The caller's address, or its /64 network: one IPv6 household has all of those."""
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address or "." in address:
        return address
    return str(ipaddress.ip_network((address.partition("%")[0], 64), strict=False))


_parse = cache(limits.parse)


@cache
def limiter() -> FixedWindowRateLimiter:
    if not settings.REDIS_URL:
        return FixedWindowRateLimiter(storage_from_string("memory://"))
    uri = settings.REDIS_URL.replace("unix://", "redis+unix://")
    return FixedWindowRateLimiter(
        storage_from_string(uri, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1)
    )
