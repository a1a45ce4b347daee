import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import mkstemp
from typing import Any

from django.core.management import BaseCommand, CommandError

from freecell_site.backups import BackupError, Summary, back_up
from freecell_site.startup import explaining_database_errors


class Command(BaseCommand):
    help = "Write the whole database to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a new file, like site.jsonl.gz, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with explaining_database_errors():
                summary = back_up(sys.stdout.buffer) if file == "-" else _back_up_to(Path(file))
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
        self.stderr.write(f"Backed up {summary.rows:,} rows.", style_func=str)


def _back_up_to(path: Path) -> Summary:
    """Only its owner can read the file, and it has its name only once it is whole."""
    if path.exists():
        raise CommandError(f"{path} exists. Choose a new name.")
    descriptor, draft = mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            summary = back_up(file)
            file.flush()
            os.fsync(descriptor)
        Path(draft).rename(path)  # Windows cannot rename or delete a file that is open.
    finally:
        Path(draft).unlink(missing_ok=True)
    return summary
