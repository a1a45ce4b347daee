"""The cache holds allauth's sign-in counts, so signing in must not depend on it answering."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient

from common.outages import REDIS_TIMEOUTS, from_redis

_memory = LocMemCache("while Redis is away", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


@cache
def _client(url: str) -> RedisCacheClient:
    """Under ASGI each request gets a backend of its own, which would connect anew."""
    return RedisCacheClient([url], **REDIS_TIMEOUTS)  # type: ignore[arg-type]


def _falling_back(name: str) -> Callable[..., Any]:
    def method(backend: RedisCache, *args: Any, **kwargs: Any) -> Any:
        return from_redis(
            lambda: getattr(RedisCache, name)(backend, *args, **kwargs),
            otherwise=lambda: getattr(_memory, name)(*args, **kwargs),
        )

    return method


class RedisOrMemoryCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._cache = _client(server)

    add = _falling_back("add")
    get = _falling_back("get")
    set = _falling_back("set")
    touch = _falling_back("touch")
    delete = _falling_back("delete")
    has_key = _falling_back("has_key")
    incr = _falling_back("incr")
    get_many = _falling_back("get_many")
    set_many = _falling_back("set_many")
    delete_many = _falling_back("delete_many")
