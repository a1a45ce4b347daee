from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from accounts.models import User
from games.leaderboards import services


class Command(BaseCommand):
    help = "Recount every board and streak from the games. Safe while the site is running."

    def handle(self, *args: Any, **options: Any) -> None:
        players = list(User.objects.order_by("pk").values_list("pk", flat=True))
        for player_id in tqdm(players, unit=" players", disable=None):
            services.repair(player_id=player_id)
        self.stdout.write(f"Players recounted: {len(players):,}.")
