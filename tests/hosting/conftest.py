import os
import secrets
import socket
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.hosting.sites import Site
from tests.support import needs


@pytest.fixture(scope="module")
def new_site(tmp_path_factory):
    """`new_site(NAME="value")`: an empty data folder, and whatever is started on it."""
    folder, sites = tmp_path_factory.mktemp("sites"), []

    def make(**variables):
        sites.append(Site(folder / str(len(sites)), **variables))
        return sites[-1]

    yield make
    for site in sites:
        for process in site.processes:
            process.kill()


@pytest.fixture(scope="module")
def postgres_admin():
    url = os.environ.get("DATABASE_URL") or needs.other_database_run("PostgreSQL in DATABASE_URL")
    with psycopg.connect(url, autocommit=True) as session:
        yield session


@pytest.fixture(scope="module")
def new_database(postgres_admin):
    """`new_database()`: the address of an empty PostgreSQL database."""
    names = []

    def make():
        names.append(f"test_hosting_{secrets.token_hex(4)}")
        postgres_admin.execute(f"CREATE DATABASE {names[-1]}")
        return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{names[-1]}").geturl()

    yield make
    for name in names:
        postgres_admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def closed_port():
    """Ours, so that nothing else can be listening there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
