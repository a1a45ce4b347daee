"""Values that no link of ours holds, in every route's path and query."""

from urllib.parse import quote

import pytest
from django.db import transaction

from games.clubs.services import create_club
from tests.site.routes import every_route
from tests.support import needs
from tests.support.players import client_for, make_user, win

QUERY_NAMES = ("page", "by", "period", "q", "deal", "next", "after", "limit", "status", "cells")


@pytest.mark.parametrize("odd", ["\x00", "9" * 30, "0", "9999-12-31", "0001-01-01", "²"], ids=ascii)
def test_no_route_fails_on_an_odd_value(db, odd):
    needs.one_run_only("postgresql")  # The stricter of the two.
    root = make_user("root", is_staff=True, is_superuser=True)
    real = {"name": "root", "board": "wins", "game_id": win(root).pk}
    real["slug"] = create_club(owner=root, name="Office").slug
    client = client_for(root)
    client.raise_request_exception = False
    failed = []
    for route in every_route():
        if route.method != "GET" or route.pattern == "/api/v1/schema/":
            continue
        asks = [(route.path(real), dict.fromkeys(QUERY_NAMES, odd))]
        if "leaderboards" in route.pattern or "daily" in route.pattern:
            asks.append((route.path(real), {"club": odd}))
        if "<" in route.pattern:
            asks.append((route.path(dict.fromkeys(route.parameters, quote(odd))), {}))
        for path, query in asks:
            with transaction.atomic():
                if client.get(path, query).status_code >= 500:
                    failed.append(path + "?" * bool(query))
                transaction.set_rollback(True)
    assert not failed, "\n".join(failed)
