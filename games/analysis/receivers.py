from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import account_deleted, data_requested, guest_created, guest_signed_in
from games.analysis import assistance
from games.analysis.models import Assistance, HintLine
from games.analysis.subjects import Subject
from games.records.models import Game
from games.records.signals import game_dealing, game_ended


@receiver(game_dealing)
def mark_a_game_after_help(game: Game, **kwargs: Any) -> None:
    game.assisted = game.assisted or assistance.has_had_help(game.player_id, Subject.of_game(game))


@receiver(game_ended)
def forget_the_hints(game: Game, **kwargs: Any) -> None:
    if game.assisted:
        HintLine.objects.filter(game=game).delete()


@receiver([guest_created, user_logged_in])
def keep_the_visitors_help(request: HttpRequest, user: User, **kwargs: Any) -> None:
    assistance.adopt_visitors_help(session=request.session, player=user)


@receiver(guest_signed_in)
def keep_the_guests_help(guest: User, user: User, **kwargs: Any) -> None:
    assistance.adopt_guests_help(guest=guest, user=user)


@receiver(data_requested)
def export_help(user: User, **kwargs: Any) -> dict[str, Any]:
    given = Assistance.objects.filter(player=user).order_by("given_at")
    return {"assistance": list(given.values("deal", "layout", "given_at"))}


@receiver(account_deleted)
def forget_the_help(user: User, **kwargs: Any) -> None:
    Assistance.objects.filter(player=user).delete()
