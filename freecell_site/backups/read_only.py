"""SQLite reads through two files beside the database, which a read-only folder may lack."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import OperationalError, connection

from freecell_site.backups.format import BackupError


@contextmanager
def readable_database() -> Iterator[None]:
    """A copy, if need be. Opening the original as `immutable` would miss what its log holds."""
    if connection.vendor != "sqlite" or _can_be_read():
        yield
        return
    original = Path(connection.settings_dict["NAME"])
    with TemporaryDirectory(prefix="freecell-backup-") as folder:
        _copy(original, Path(folder))
        connection.settings_dict["NAME"] = Path(folder, original.name)
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = original


def _can_be_read() -> bool:
    try:
        connection.introspection.table_names()
    except OperationalError:
        connection.close()
        return False
    return True


def _copy(database: Path, folder: Path) -> None:
    try:
        before = _versions(database)
        for file in before:
            shutil.copyfile(file, folder / file.name)
        if _versions(database) != before:
            raise BackupError("The database changed while it was being copied. Try again.")
    except OSError as error:
        raise BackupError(
            f"The database cannot be read where it is, nor copied to {folder.parent}: {error}"
        ) from None


def _versions(database: Path) -> dict[Path, tuple[int, int]]:
    files = filter(Path.exists, (database, Path(f"{database}-wal")))
    return {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in files}
