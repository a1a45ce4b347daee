import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from freecell_site.backups import BackupError, restore
from freecell_site.locks import LockTakenError, lock_database
from freecell_site.startup import check_data_directory, explaining_database_errors


class Command(BaseCommand):
    help = "Fill an empty database from a backup of this release or an earlier one."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="made by `freecell backup`, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        check_data_directory()
        try:
            with (
                sys.stdin.buffer if file == "-" else Path(file).open("rb") as backup,
                explaining_database_errors(),
                lock_database("serving", wait_s=2),
            ):
                summary = restore(backup)
        except BackupError as error:
            raise CommandError(error) from None
        except LockTakenError:
            raise CommandError("A server is using this database. Stop it first.") from None
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        self.stdout.write(f"Restored {summary.rows:,} rows, as they were at {summary.made_at}.")
        if not summary.has_this_secret_key:
            self.stderr.write(
                "The backup's site had another secret key. Until you copy its `secret-key` file "
                "or its FREECELL_SECRET_KEY here, everyone is signed out and guests cannot reach "
                "their games.",
                style_func=self.style.WARNING,
            )
