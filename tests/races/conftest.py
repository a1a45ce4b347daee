import pytest

from tests.support.players import make_user


@pytest.fixture
def carol(db):
    return make_user("carol")


@pytest.fixture
def enter(new_page):
    """`enter(room, user)`: that user's browser, on the room's page."""

    def open_room(room, user=None, **options):
        page = new_page(user, reduced_motion="reduce", **options)
        page.goto(f"/races/{room.code}/")
        return page

    return open_room
