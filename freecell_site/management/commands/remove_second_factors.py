from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.models import User
from accounts.second_factors import forget_second_factors, kinds_of


class Command(BaseCommand):
    help = "Remove the passkeys, authenticator app and recovery codes of a member who lost them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **options: Any) -> None:
        if (user := User.objects.named(name).first()) is None:
            raise CommandError(f"Nobody is called {name}.")
        if not kinds_of(user):
            raise CommandError(f"{user.username} has no second factor.")
        forget_second_factors(user)
        self.stdout.write(f"{user.username} now signs in without a second factor.")
