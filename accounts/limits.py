"""Rate limits, counted atomically in Redis, or in this process where Redis is absent or away."""

import ipaddress
import math
import time
from dataclasses import dataclass
from functools import cache

import limits
from babel.dates import format_timedelta
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter
from prometheus_client import Counter

from common.errors import TooFastError
from common.language import reading_locale
from common.outages import REDIS_TIMEOUTS, from_redis

REFUSALS = Counter("freecell_too_fast", "Uses that a rate limit refused.", ["limit"])


@dataclass(frozen=True)
class Limit:
    what: str
    """A plural, for the counter's key and the manual: "new games"."""
    rate: str
    """Like "30/minute" or "10/5 seconds"."""
    refusal: StrOrPromise
    """A whole sentence, for the player."""

    def hit(self, key: object) -> None:
        """Count one use by `key` (a user's id, an address), or raise TooFastError."""
        if not settings.FREECELL_RATE_LIMITS:
            return
        wait = from_redis(
            lambda: self._wait_s(limiter(), str(key)),
            otherwise=lambda: self._wait_s(_in_memory, str(key)),
        )
        if wait:
            REFUSALS.labels(self.what).inc()
            raise TooFastError("too_fast", self._explained(wait), retry_after_s=wait)

    def _explained(self, wait: int) -> str:
        rate = _parse(self.rate)
        period = format_timedelta(rate.get_expiry(), threshold=1, locale=reading_locale())
        values = {"count": rate.amount, "period": period, "wait": wait}
        limit = _("The limit is %(count)s per %(period)s. Try again in %(wait)s s.") % values
        return f"{self.refusal} {limit}"

    def _wait_s(self, counter: FixedWindowRateLimiter, key: str) -> int:
        rate = _parse(self.rate)
        if counter.hit(rate, self.what, key):
            return 0
        resets_at = counter.get_window_stats(rate, self.what, key).reset_time
        return max(1, math.ceil(resets_at - time.time()))


def address_of(request: HttpRequest) -> str:
    return household(request.META.get("REMOTE_ADDR", ""))


def household(address: str) -> str:
    """The address, or its /64 network: one IPv6 household has all of those."""
    if ":" not in address or "." in address:
        return address
    return str(ipaddress.ip_network((address.partition("%")[0], 64), strict=False))


_parse = cache(limits.parse)
_in_memory = FixedWindowRateLimiter(MemoryStorage())


@cache
def limiter() -> FixedWindowRateLimiter:
    if not settings.REDIS_URL:
        return _in_memory
    uri = settings.REDIS_URL.replace("unix://", "redis+unix://")
    return FixedWindowRateLimiter(storage_from_string(uri, **REDIS_TIMEOUTS))
