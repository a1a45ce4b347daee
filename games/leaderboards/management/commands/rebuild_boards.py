from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from tqdm import tqdm

from accounts.locks import lock_results
from accounts.models import User
from games.leaderboards import services
from games.races.models import Rating


class Command(BaseCommand):
    help = "Recount every board and streak from the games. Safe while the site is running."

    def handle(self, *args: Any, **options: Any) -> None:
        players = list(User.objects.order_by("pk").values_list("pk", flat=True))
        for player_id in tqdm(players, unit=" players", disable=None):
            services.recount(player_id=player_id)
        with transaction.atomic():
            lock_results()
            services.copy_ratings(Rating.objects.select_related("player").iterator())
        self.stdout.write(f"Players recounted: {len(players):,}.")
