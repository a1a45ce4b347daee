import json
import logging
import sys

import pytest
from django.db import OperationalError, connection
from prometheus_client.parser import text_string_to_metric_families

from freecell_site.logs import Formatter
from tests.support.players import client_for

TOKEN = "a-token-for-the-metrics-0123456789"


def scrape(client):
    text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    return {
        (sample.name, *sorted(sample.labels.values())): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def test_metrics_need_their_token_and_count_by_route(client, db, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.FREECELL_METRICS_TOKEN = TOKEN
    assert client.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 404

    deals = ("freecell_requests_total", "/api/v1/deals/<int:number>/", "200", "GET")
    before = scrape(client).get(deals, 0)
    for number in (1, 2):
        client.get(f"/api/v1/deals/{number}/")
    after = scrape(client)
    assert after[deals] == before + 2
    assert after["freecell_service_up", "database"] == 1
    assert after[("freecell_races_under_way",)] == 0


@pytest.mark.parametrize("path", ["/", "/accounts/", "/nowhere/", "/api/v1/me/", "/readyz"])
def test_a_failing_database_is_a_503_without_a_traceback(alice, caplog, path):
    def fail(*query):
        raise OperationalError("the disk is gone")

    client = client_for(alice)
    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        answer = client.get(path)
        assert client.get("/healthz").status_code == 200
    assert answer.status_code == 503
    assert ("json" in answer["Content-Type"]) == path.startswith(("/api/", "/readyz"))
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("as_json", [True, False])
def test_logs_strike_out_secrets_in_messages_and_tracebacks(as_json):
    leaks = (
        "postgres://me:hidden@db/site redis://:hidden@cache password=hidden argon2$id$v=19$hidden "
        "/accounts/password/reset/key/1-hidden/ /accounts/confirm-email/hidden/ key.hidden"
    )
    try:
        raise ValueError(leaks)
    except ValueError:
        record = logging.LogRecord("site", logging.ERROR, "", 1, "%s\n", (leaks,), sys.exc_info())
    line = Formatter(as_json=as_json, secrets=["key.hidden", ""]).format(record)
    assert "hidden" not in line
    assert line.count("postgres://[secret]@db/site") == 2
    if as_json:
        assert "\n" not in line
        assert json.loads(line).keys() == {"time", "level", "logger", "message", "traceback"}
