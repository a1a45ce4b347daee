from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError
from tqdm import tqdm

from accounts.models import User
from accounts.names import DEMO_PREFIX
from common.tokens import random_token
from freecell_site.demo.live import Company
from freecell_site.demo.site import DAYS, MODERATOR, PLAYER, fill, stand_ins
from freecell_site.startup import migrate
from games.records.models import Game

DAYS_ALLOWED = range(2, 366)


class Command(BaseCommand):
    help = "Fill an empty site with demo players, races, clubs, tournaments and a moderation queue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days", type=int, default=DAYS, help="of history; default: %(default)s"
        )
        parser.add_argument(
            "--live",
            action="store_true",
            help="then keep demo players online and racing, beside the server, until Ctrl-C",
        )

    def handle(self, *args: Any, days: int, live: bool, **options: Any) -> None:
        if days not in DAYS_ALLOWED:
            raise CommandError(f"--days is {days}. Choose {DAYS_ALLOWED[0]} to {DAYS_ALLOWED[-1]}.")
        try:
            migrate()
        except OperationalError as error:
            raise CommandError(f"The database does not answer: {error}") from None

        if not (live and stand_ins()):
            self._fill(days)
        if live:
            self.stdout.write("Demo players are online and racing. Ctrl-C stops them.")
            with suppress(KeyboardInterrupt):
                Company(stand_ins()).play_on()

    def _fill(self, days: int) -> None:
        demo_players = User.objects.filter(username__startswith=DEMO_PREFIX)
        real_players = User.objects.exclude(pk__in=demo_players).filter(is_staff=False)
        if real_players.exists():
            raise CommandError(
                "This site has real players, and demo results would compete with theirs. "
                "Point FREECELL_DATA_DIR or DATABASE_URL at an empty site."
            )
        if demo_players.exists():
            self.stdout.write(
                f"The demo is here already. For a new password: freecell changepassword {PLAYER}"
            )
            return

        password = random_token()
        fill(
            password=password,
            days=days,
            progress=partial(tqdm, unit="day", leave=False, disable=None),
        )
        self.stdout.write(
            f"Made {demo_players.count()} demo players and {Game.objects.count():,} games.\n"
            f"Sign in as {PLAYER}, or at /admin/ as {MODERATOR}.\n"
            f"The password for both is {password}\n"
            "To see them online and racing, run `freecell demo --live` beside the server."
        )
