"""Places, boards and ratings are derived, so working them out again must change nothing."""

from io import StringIO

from django.core.management import call_command

from games.leaderboards.models import Score, Win
from games.races.models import Entrant, Race, Rating
from games.races.places import final_places


def derived():
    tables = (
        Score.objects.values_list("player", "board", "value", "achieved_at", "game", "listed"),
        Win.objects.values_list(),
        Rating.objects.filter(races__gt=0).values_list(),
        Entrant.objects.values_list("pk", "rating_before", "rating_after", "mu_after"),
    )
    return [set(rows) for rows in tables]


def assert_equal_to_a_rebuild():
    for race in Race.objects.exclude(finished_at=None):
        entrants = list(race.entrants.with_results())
        assert {e.pk: e.place for e in entrants if e.place} == final_places(entrants)
    before = derived()
    for command in ("rebuild_ratings", "rebuild_boards"):
        call_command(command, stdout=StringIO())
    assert derived() == before
