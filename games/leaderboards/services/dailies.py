from datetime import date

from django.db import transaction

from accounts.api.access import refuse_if_suspended
from accounts.models import User
from games import engine
from games.analysis.picking import pick_winnable_deal
from games.leaderboards.models import DAILY_EVENT, Daily
from games.leaderboards.periods import today
from games.records import services as records
from games.records.models import Game


def draw_daily(*, day: date) -> Daily:
    """That day's deal. The first call draws it at random, so nothing can foretell it."""
    if daily := Daily.objects.filter(day=day).first():
        return daily
    deal = pick_winnable_deal()
    return Daily.objects.get_or_create(day=day, defaults={"deal": deal})[0]


def start_daily(*, player: User, autoplay: bool = True) -> tuple[Game, bool]:
    """The player's one attempt at today's deal, and whether this call started it."""
    refuse_if_suspended(player)
    terms = draw_daily(day=today()).game_terms()
    with transaction.atomic():
        # A double click takes turns on the player's row, and the second finds the first's game.
        User.objects.select_for_update(no_key=True).get(pk=player.pk)
        attempts = Game.objects.filter(player=player, event=terms["event"])
        if attempt := attempts.order_by("started_at").first():
            return attempt, False
        game = records.new_game(player=player, autoplay=autoplay, **terms)
        return records.start_solo_game(game=game), True


def hide_if_todays_deal(*, game: Game) -> None:
    """Whoever works out today's number may play it, but cannot publish a replay that way."""
    daily = None if game.event else Daily.objects.filter(day=today()).first()
    if daily and (game.deal == daily.deal or game.start == engine.deal(daily.deal).encode()):
        game.private_until = max(game.private_until or daily.ends_at, daily.ends_at)


def move_dailies(*, guest: User, user: User) -> None:
    """Where both tried one daily, the account gets both games and the earlier is its attempt."""
    for game in Game.objects.filter(player=guest, event__startswith=DAILY_EVENT):
        earlier = Game.objects.filter(player=user, deal=game.deal, started_at__lte=game.started_at)
        Game.objects.filter(pk=game.pk).update(
            player=user, first_attempt=game.first_attempt and not earlier.exists()
        )
