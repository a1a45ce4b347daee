from django.utils.translation import gettext as _

from accounts.models import User
from common.errors import NotFoundError
from games.records.competitions import may_see
from games.records.models import Game


def visible_game(game_id: str, viewer: User | None) -> Game:
    game = Game.objects.select_related("player").filter(pk=game_id).first()
    if game is None or not may_see(game, viewer):
        raise no_such_game()
    return game


def own_game(game_id: str, player: User) -> Game:
    game = visible_game(game_id, player)
    if game.player_id != player.pk:
        raise no_such_game()
    return game


def no_such_game() -> NotFoundError:
    return NotFoundError(
        "no_such_game", _("There is no such game, or it is not yours to open yet.")
    )
