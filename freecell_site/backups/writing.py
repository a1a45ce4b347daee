import base64
import gzip
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import IO, Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.duration import duration_iso_string

from freecell_site.backups.format import (
    FORMAT,
    BackupError,
    Summary,
    secret_key_fingerprint,
    tables_after,
)
from freecell_site.backups.read_only import readable_database


def back_up(file: IO[bytes]) -> Summary:
    """The database at one instant. The site goes on serving meanwhile."""
    made_at, rows = timezone.now().isoformat(timespec="seconds"), 0
    with (
        readable_database(),
        _snapshot(),
        gzip.open(file, "wt", compresslevel=6, encoding="ascii") as lines,
    ):

        def write(value: object) -> None:
            lines.write(json.dumps(value, separators=(",", ":"), default=_as_text) + "\n")

        migrations = _applied_migrations()
        key = secret_key_fingerprint()
        write({"format": FORMAT, "made_at": made_at, "secret_key": key, "migrations": migrations})
        for table, model in sorted(tables_after(migrations).items()):
            columns = [f.attname for f in model._meta.local_concrete_fields if not f.generated]
            write({"table": table, "columns": columns})
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
                write(row)
                rows += 1
        write({"rows": rows})
    return Summary(rows, made_at)


def _applied_migrations() -> list[tuple[str, str]]:
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    if not applied:
        raise BackupError(
            "This database holds no site. Give this command the same FREECELL_DATA_DIR and "
            "DATABASE_URL as the server has."
        )
    if applied - set(loader.disk_migrations):
        raise BackupError("A newer release has migrated this database. Back it up with that one.")
    return sorted(applied & set(loader.graph.nodes))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite would take the write lock and hold up every move."""
    postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _as_text(value: Any) -> str:
    """In the forms that each field's `to_python` reads back."""
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
