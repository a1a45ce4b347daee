import gzip
import json
import zlib
from collections.abc import Iterator
from typing import IO, Any

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from accounts.models import User
from freecell_site.backups.format import (
    FORMAT,
    BackupError,
    MigrationKey,
    Summary,
    secret_key_fingerprint,
    tables_after,
)

ROWS_AN_INSERT = 1000
DAMAGED = "This is not a whole backup made by `freecell backup`. Nothing was restored."


def restore(file: IO[bytes]) -> Summary:
    """Into a database without players, whole or not at all, and then up to this release."""
    values = _read(file)
    heading = next(values, None)
    if not isinstance(heading, dict) or heading.get("format") != FORMAT:
        raise BackupError(DAMAGED)
    migrations = [(app, name) for app, name in heading["migrations"]]
    _migrate_to(migrations)
    try:
        rows = _replace_rows(tables_after(migrations), values)
    except (DataError, IntegrityError) as error:
        raise BackupError(f"The database refused a row, so nothing was restored: {error}") from None
    call_command("migrate", interactive=False, verbosity=0)
    return Summary(rows, heading["made_at"], heading["secret_key"] == secret_key_fingerprint())


def _read(file: IO[bytes]) -> Iterator[Any]:
    try:
        with gzip.open(file, "rt", encoding="ascii") as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, EOFError, ValueError, zlib.error):
        raise BackupError(DAMAGED) from None


def _migrate_to(migrations: list[MigrationKey]) -> None:
    executor = MigrationExecutor(connection)
    if not set(migrations) <= set(executor.loader.graph.nodes):
        raise BackupError("A newer release made this backup. Upgrade, then restore it.")
    if not set(executor.loader.applied_migrations) <= set(migrations) or _has_players():
        raise BackupError(
            "This database is in use, and restoring never overwrites a site. Point DATABASE_URL at "
            "an empty database or, with SQLite, FREECELL_DATA_DIR at a new folder."
        )
    loader = executor.loader
    steps = dict.fromkeys(step for key in migrations for step in loader.graph.forwards_plan(key))
    plan = [
        (loader.graph.nodes[key], False) for key in steps if key not in loader.applied_migrations
    ]
    executor.migrate(migrations, plan)


def _has_players() -> bool:
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


@transaction.atomic
def _replace_rows(tables: dict[str, type[Model]], values: Iterator[Any]) -> int:
    """Foreign keys are checked at the commit, so the tables can come in any order."""
    operations = connection.ops
    operations.execute_sql_flush(operations.sql_flush(no_style(), list(tables)))
    count, promised, heading, rows = 0, None, None, list[Any]()
    for value in values:
        if heading and (isinstance(value, dict) or len(rows) == ROWS_AN_INSERT):
            _insert(tables, heading, rows)
            count, rows = count + len(rows), []
        if isinstance(value, list):
            rows.append(value)
        else:
            heading, promised = value, value.get("rows")
    if count != promised:
        raise BackupError(DAMAGED)
    with connection.cursor() as cursor:
        for statement in operations.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    return count


def _insert(tables: dict[str, type[Model]], heading: dict[str, Any], rows: list[Any]) -> None:
    """Not `bulk_create`, which would stamp today's date on every `auto_now` column."""
    table, quote = heading["table"], connection.ops.quote_name
    known = tables[table]._meta.local_concrete_fields if table in tables else ()
    by_name = {field.attname: field for field in known if not field.generated}
    if set(heading["columns"]) != set(by_name):
        raise BackupError(f"This release's migrations do not make {table} as the backup has it.")
    fields = [by_name[name] for name in heading["columns"]]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    prepared = [
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        marks = ", ".join(["%s"] * len(fields))
        cursor.executemany(f"INSERT INTO {quote(table)} ({columns}) VALUES ({marks})", prepared)
