"""Outside parts that some tests need. Missing ones skip on a laptop and fail in CI."""

import os
import shutil

import pytest


def missing(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"CI must provide {what}", pytrace=False)
    pytest.skip(f"needs {what}")


def other_database_run(what):
    """CI tests on SQLite and again on PostgreSQL with Redis; only the first may go without."""
    if os.environ.get("FREECELL_TEST_RUN") == "sqlite":
        pytest.skip(f"needs {what}, which the other run has")
    missing(what)


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} on PATH")


def is_left_to_the_other_run(database):
    return os.environ.get("FREECELL_TEST_RUN", database) != database


def one_run_only(database="sqlite"):
    """For tests that would learn nothing from the other database, which CI need not run twice."""
    if is_left_to_the_other_run(database):
        pytest.skip("the other run has it")
