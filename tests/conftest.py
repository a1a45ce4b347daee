import os
from contextlib import suppress

import pytest
from django.conf import settings as site_settings
from django.db import OperationalError, connection, connections, transaction
from django.db.backends.base.operations import BaseDatabaseOperations
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect, sync_playwright

from accounts import limits
from benchmarks.rig.programs import CHROMIUM_FLAGS, CHROMIUM_NAMES
from games.tournaments.models import Series
from siteconfig import current
from siteconfig.models import Site
from tests.support import needs
from tests.support.browser import DESKTOP, session_cookie
from tests.support.players import make_user
from tests.support.server import Server

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
hypothesis_settings.load_profile("seeded")

# Playwright's sync API keeps an event loop in the main thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=20_000)

# `scripts/test --quick` leaves out the tests that these mark, however indirectly they use them.
MARKERS_BY_FIXTURE = {
    "browser": "browser",
    "other_browsers": "browser",
    "shared_server": "server",
    "start_server": "server",
    "new_site": "server",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for fixture in MARKERS_BY_FIXTURE.keys() & item.fixturenames:
            item.add_marker(MARKERS_BY_FIXTURE[fixture])
    elsewhere = set(filter(_runs_elsewhere, items))
    config.hook.pytest_deselected(items=list(elsewhere))
    items[:] = [item for item in items if item not in elsewhere]


def _runs_elsewhere(item):
    """CI's two runs share out the browser's tests, and those that no database bears on."""
    area = item.path.parent.name
    if "other_browsers" in item.fixturenames:
        return needs.is_left_to_the_other_run("other-browsers")
    if "browser" in item.fixturenames:
        with_others = area in ("moderation", "races", "tournaments")
        return needs.is_left_to_the_other_run("postgresql" if with_others else "sqlite")
    if area == "analysis" and "django_db_setup" not in item.fixturenames:
        return needs.is_left_to_the_other_run("sqlite")
    if area == "languages" or item.path.name == "test_roles.py":
        return needs.is_left_to_the_other_run("postgresql")
    return area in ("engine", "solver") and needs.is_left_to_the_other_run("postgresql")


@pytest.fixture(scope="session", autouse=True)
def _empty_tables_despite_the_servers_chores():
    """Emptying the database after a test can deadlock with a query of the test server's."""
    flush = BaseDatabaseOperations.execute_sql_flush

    def flush_again_if_need_be(operations, statements):
        try:
            flush(operations, statements)
        except OperationalError:
            flush(operations, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush_again_if_need_be)
        yield


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix(worker_id):
    """A worker's SQLite file is in a folder of its own, where its servers look for it by name."""
    if connection.vendor == "postgresql":
        connection.settings_dict["TEST"]["NAME"] = f"test_{worker_id}"


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Without the site's own series, which only the tests before the first flush would meet."""
    with django_db_blocker.unblock():
        Series.objects.all().delete()


@pytest.fixture(scope="session", autouse=True)
def _translations():
    for language in site_settings.TRANSLATIONS.values():
        language.compile(site_settings.LOCALE_PATHS[0])


@pytest.fixture(autouse=True)
def _default_site():
    """As a server has it in memory before its first request."""
    current.keep(Site())


@pytest.fixture
def alice(db):
    return make_user("alice")


@pytest.fixture
def bob(db):
    return make_user("bob")


@pytest.fixture
def commit_hooks(db, monkeypatch):
    """Run `on_commit` hooks when the code's outermost block ends, though the test never commits."""
    depth = len(connection.atomic_blocks)
    on_commit, leave_block = transaction.on_commit, transaction.Atomic.__exit__

    def run_hooks_if_outermost():
        if len(connection.atomic_blocks) == depth:
            hooks, connection.run_on_commit = connection.run_on_commit, []
            for _, hook, _ in hooks:
                hook()

    def register(*args, **kwargs):
        on_commit(*args, **kwargs)
        run_hooks_if_outermost()

    def leave(block, *failure):
        leave_block(block, *failure)
        run_hooks_if_outermost()

    monkeypatch.setattr(transaction, "on_commit", register)
    monkeypatch.setattr(transaction.Atomic, "__exit__", leave)


@pytest.fixture(autouse=True)
def _commit_hooks_in_every_transaction(request):
    """Or no game would ever be finished."""
    if "db" in request.fixturenames and "transactional_db" not in request.fixturenames:
        request.getfixturevalue("commit_hooks")


@pytest.fixture
def postgres(transactional_db):
    """For tests of real concurrency, which SQLite would pass by taking turns."""
    if connection.vendor != "postgresql":
        needs.other_database_run("PostgreSQL in DATABASE_URL")


@pytest.fixture
def redis_url(settings):
    return settings.REDIS_URL or needs.other_database_run("Redis in REDIS_URL")


@pytest.fixture
def rate_limits(settings):
    """Turn the limits on, with every count at zero."""
    settings.FREECELL_RATE_LIMITS = True
    limits.limiter().storage.reset()


@pytest.fixture(scope="session")
def shared_server(django_db_setup, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server") / "log").start()
    yield server
    server.stop()


@pytest.fixture
def server(transactional_db, shared_server):
    """Daphne on the test database. Anything it logs as a traceback fails the test."""
    already_logged = len(shared_server.log())
    yield shared_server
    logged = shared_server.log()[already_logged:]
    assert "Traceback" not in logged, logged


@pytest.fixture
def start_server(transactional_db, tmp_path):
    """For a further process, or one with its own environment: `start_server(NAME="value")`."""
    servers = []

    def start(**environment):
        servers.append(Server(tmp_path / f"server-{len(servers)}.log", **environment))
        return servers[-1].start()

    yield start
    for started in servers:
        started.stop()


@pytest.fixture(scope="session")
def browser():
    chromium = needs.program(*CHROMIUM_NAMES)
    # Under Playwright's event loop Django opens new connections, and would never close these.
    connections.close_all()
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser, server):
    """`new_page(user, viewport=PHONE)`: a fresh browser. Script errors fail the test."""
    contexts, faults = [], []

    def note_csp_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(user=None, **options):
        options = {"viewport": DESKTOP, "base_url": server.url, **options}
        options.setdefault("service_workers", "block")  # Or each browser would copy the site.
        context = browser.new_context(**options)
        contexts.append(context)
        context.on("weberror", lambda fault: faults.append(fault.error.stack or fault.error))
        context.on("console", note_csp_violation)
        if user:
            cookie = {"name": "sessionid", "value": session_cookie(user)}
            context.add_cookies([{**cookie, "url": options["base_url"]}])
        return context.new_page()

    yield open_page
    found = list(faults)
    for context in contexts:
        # Closing a page that is on its way to another can hang for good.
        for opened in context.pages:
            with suppress(PlaywrightError):
                opened.goto("about:blank", timeout=10_000)
        context.close()
    assert found == []


@pytest.fixture
def page(new_page):
    """A visitor at a desktop."""
    return new_page()
