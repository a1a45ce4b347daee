"""The settings, read afresh from a given environment."""

import os
import re
import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from freecell_site import environment
from tests.support.reference import ROOT


@pytest.fixture
def read(monkeypatch, tmp_path):
    def settings(**variables):
        monkeypatch.setattr(os, "environ", {"FREECELL_DATA_DIR": str(tmp_path), **variables})
        return runpy.run_path(str(ROOT / "freecell_site" / "settings.py"))

    return settings


def test_the_defaults_are_safe_and_need_nothing_else(read, tmp_path):
    settings = read()
    assert not settings["DEBUG"]
    assert settings["FREECELL_RATE_LIMITS"]
    assert settings["FREECELL_FAIR_PLAY"]
    assert settings["FREECELL_PROXIES"] == 0
    assert settings["DATABASES"]["default"]["NAME"] == tmp_path / "freecell.sqlite3"
    assert len(settings["SECRET_KEY"]) >= 50
    assert read()["SECRET_KEY"] == settings["SECRET_KEY"]
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_processes_that_start_together_agree_on_the_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(environment.secret_key, [tmp_path] * 8))) == 1


@pytest.mark.parametrize(
    ("word", "on"), [("off", False), (" OFF ", False), ("0", False), ("yes", True), ("", True)]
)
def test_a_switch_reads_the_usual_words(read, word, on):
    assert read(FREECELL_RATE_LIMITS=word)["FREECELL_RATE_LIMITS"] is on


@pytest.mark.parametrize(
    ("written", "origin", "host"),
    [
        ("https://Cards.Example.org:443/", "https://cards.example.org", "cards.example.org"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000", "192.168.1.20"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000", "[fd00::1]"),
    ],
)
def test_the_sites_address_is_kept_as_browsers_send_it(read, written, origin, host):
    settings = read(FREECELL_URL=written)
    assert settings["CSRF_TRUSTED_ORIGINS"] == [origin]
    assert settings["ALLOWED_HOSTS"][-1] == host
    assert settings["FREECELL_PROXIES"] == origin.startswith("https")


def test_a_public_site_keeps_its_mail_out_of_its_log(read):
    assert "console" in read()["EMAIL_BACKEND"]
    assert "filebased" in read(FREECELL_URL="https://example.org")["EMAIL_BACKEND"]
    smtp = read(FREECELL_SMTP_URL="smtp+tls://me%40example.org:p%2Fw@mail.example.org")
    assert (smtp["EMAIL_HOST_USER"], smtp["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "p/w")
    assert (smtp["EMAIL_PORT"], smtp["EMAIL_USE_TLS"]) == (587, True)


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("postgresql://me:p%2Fw@db:5433/site?sslmode=require", "db"),
        ("postgres://me:p%2Fw@%2Frun%2Fpostgresql/site", "/run/postgresql"),
        ("postgres://me:p%2Fw@/site", ""),
    ],
)
def test_a_database_address_may_be_a_socket(read, url, host):
    database = read(DATABASE_URL=url)["DATABASES"]["default"]
    assert (database["HOST"], database["NAME"], database["PASSWORD"]) == (host, "site", "p/w")


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("FREECELL_DEBUG", "maybe", "on or off"),
        ("FREECELL_SOLVER_PROCESSES", "0", "from 1 to 32"),
        ("FREECELL_PROXIES", "1.5", "from 0 to 5"),
        ("FREECELL_LOG_FORMAT", "xml", "text, json"),
        ("FREECELL_SECRET_KEY", "hunter2", "at least 50"),
        ("FREECELL_METRICS_TOKEN", "a" * 40, "random characters"),
        ("FREECELL_URL", "example.org", "https://freecell.example.org"),
        ("FREECELL_URL", "https://", "https://freecell.example.org"),
        ("FREECELL_URL", "https://example.org/freecell", "no path"),
        ("FREECELL_URL", "https://example.org:99999", "https://freecell.example.org"),
        ("FREECELL_URL", "https://me:hunter2@example.org", "only a host name"),
        ("FREECELL_MAIL_FROM", "FreeCell", "freecell@example.org"),
        ("FREECELL_SMTP_URL", "mail.example.org", "smtp+tls://"),
        ("DATABASE_URL", "mysql://me:hunter2@db/site", "postgres://user:pass@host/name"),
        ("DATABASE_URL", "postgres://me:hunter2@db", "postgres://user:pass@host/name"),
        ("DATABASE_URL", "postgres://me:hunter2/x@db/site", "%2F"),
        ("REDIS_URL", "localhost:6379", "redis://host:6379/0"),
        ("FREECELL_DATA_DIR", "/dev/null/data", "a folder that this user can write"),
        ("FREECELL_RATE_LIMIT", "off", "Did you mean FREECELL_RATE_LIMITS?"),
        ("FREECELL_REDIS_URL", "redis://cache", "Did you mean REDIS_URL?"),
    ],
)
def test_a_mistake_is_named_with_its_cure_and_no_password(read, name, value, advice):
    with pytest.raises(ImproperlyConfigured) as mistake:
        read(**{name: value})
    assert name in str(mistake.value)
    assert advice in str(mistake.value)
    assert "hunter2" not in str(mistake.value)


def test_a_public_site_cannot_be_debugged(read):
    with pytest.raises(ImproperlyConfigured, match="FREECELL_DEBUG"):
        read(FREECELL_URL="https://example.org", FREECELL_DEBUG="on")


def test_other_programs_variables_are_left_alone(read):
    assert read(FREECELL_PORT="tcp://10.0.0.1:80", FREECELL_TEST_RUN="sqlite")["SECRET_KEY"]


def test_the_manual_lists_exactly_the_variables_that_are_read(read):
    read()
    manual = (ROOT / "docs" / "hosting.md").read_text().partition("## Variables")[2]
    listed = re.findall(r"^\| `([A-Z_]+)` \|", manual.partition("\n## ")[0], re.MULTILINE)
    assert set(listed) == environment.names_read
