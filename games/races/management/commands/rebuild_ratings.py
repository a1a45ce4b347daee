from typing import Any

from django.core.management import BaseCommand

from games.races import ratings


class Command(BaseCommand):
    help = "Work out every rating again from the results of the rated races."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rated {ratings.rebuild():,} races again.")
