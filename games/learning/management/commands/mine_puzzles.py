import json
import sys
from argparse import ArgumentParser
from itertools import count, islice
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.learning.models import SHARED_KINDS
from games.learning.searches.mining import from_a_shuffle


class Command(BaseCommand):
    help = "Print puzzles as games/learning/puzzles.jsonl holds them. Each run prints the same."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--save", type=int, default=450, help="how many (default: %(default)s)")
        parser.add_argument("--finish", type=int, default=400, help="(default: %(default)s)")

    def handle(self, *args: Any, **options: Any) -> None:
        if any(options[kind] < 0 for kind in SHARED_KINDS):
            raise CommandError("--save and --finish are counts, from 0.")
        for kind in SHARED_KINDS:
            finds = filter(None, (from_a_shuffle(kind.value, seed) for seed in count()))
            wanted = islice(finds, options[kind])
            for find in tqdm(wanted, kind.value, options[kind], leave=False, file=sys.stderr):
                self.stdout.write(json.dumps(vars(find), separators=(",", ":")))
