from accounts.models import User
from common.errors import NotFoundError
from games.clubs.models import Club


def visible_club(slug: str, viewer: User | None) -> Club:
    """An outsider cannot tell a private club from none."""
    if slug.isprintable() and (club := Club.objects.visible_to(viewer).filter(slug=slug).first()):
        return club
    raise no_such_club()


def no_such_club() -> NotFoundError:
    detail = "There is no such club, or it is private. To join a private one, ask for its link."
    return NotFoundError("no_such_club", detail)
