"""Each request's line in the log and its place in the metrics, which are this process's own."""

import logging
import time
from collections.abc import Callable, Iterator
from http import HTTPMethod

from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from accounts.models import Presence
from freecell_site import health
from games.races.models import Race

logger = logging.getLogger("freecell.requests")

REQUESTS = Counter("freecell_requests", "Requests answered.", ["method", "route", "status"])
SECONDS = Histogram(
    "freecell_request_seconds",
    "Time to answer a request.",
    ["route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
SOCKETS = Gauge("freecell_sockets", "Open sockets.")

View = Callable[[HttpRequest], HttpResponse]


def record_requests(answer: View) -> View:
    """By route, never by path: paths are countless, and some hold a room's code or a reset key."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = answer(request)
        seconds, status = time.perf_counter() - began, response.status_code
        route = f"/{request.resolver_match.route}" if request.resolver_match else "unknown"
        method = request.method if request.method in HTTPMethod.__members__ else "other"
        REQUESTS.labels(method, route, status).inc()
        SECONDS.labels(route).observe(seconds)
        if logger.isEnabledFor(logging.INFO):
            fields = {
                "method": method,
                "route": route,
                "status": status,
                "ms": round(seconds * 1000, 1),
                "address": request.META.get("REMOTE_ADDR"),
            }
            logger.info("%s %s %s", method, route, status, extra={"fields": fields})
        return response

    return middleware


class SiteCollector(Collector):
    """What is looked up at the moment of asking."""

    def collect(self) -> Iterator[Metric]:
        services = health.services()
        up = GaugeMetricFamily("freecell_service_up", "Whether it answers.", labels=["service"])
        for name, answers in services.items():
            up.add_metric([name], answers)
        yield up
        if pool := getattr(connection, "pool", None):
            stats = pool.get_stats()
            yield _gauge("database_connections", "In the pool.", stats["pool_size"])
            yield _gauge("database_waiting", "Waiting for the pool.", stats["requests_waiting"])
        if services["database"]:
            online = Presence.objects.live().exclude(user=None).values("user").distinct()
            yield _gauge("players_online", "On the whole site.", online.count())
            yield _gauge("races_under_way", "On the whole site.", Race.objects.under_way().count())


def _gauge(name: str, meaning: str, value: int) -> Metric:
    return GaugeMetricFamily(f"freecell_{name}", meaning, value)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, offered = settings.FREECELL_METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        raise Http404
    text = generate_latest() + generate_latest(SiteCollector())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)
