"""Opening any of these pages solves nothing, stores nothing and marks nobody."""

from typing import Any, NamedTuple

from django.db.models import Avg, Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.players import current_player
from common.language import filled
from common.pages import refusals_as_error_pages
from games import engine
from games.analysis.models import DealFacts
from games.analysis.payloads import study_json
from games.analysis.takebacks import timing
from games.records.competitions import competition_of
from games.records.lookups import visible_game
from games.records.models import Game, Kind, Standing, Status
from games.records.refusals import explained

_FAMILIES = {
    engine.CLASSIC_DEALS: gettext_lazy("The classic Windows set"),
    engine.XP_DEALS: gettext_lazy("The Windows XP set"),
    engine.ALL_DEALS: gettext_lazy("The FreeCell Pro range"),
}


class Example(NamedTuple):
    title: StrOrPromise
    note: StrOrPromise
    board: int
    solution: str = ""

    @property
    def fragment(self) -> str:
        return urlencode({"board": str(self.board), "solution": self.solution})


EXAMPLES = [
    Example(
        filled(gettext_lazy("Deal %(number)s"), number=11982),
        gettext_lazy("The one classic deal that cannot be won."),
        11982,
    ),
    Example(
        gettext_lazy("A game gone wrong"),
        gettext_lazy("Which move lost it?"),
        12,
        "4d 7b 71 ba 4c 31 6b 42 a7",
    ),
]


@require_safe
def analysis(request: HttpRequest) -> HttpResponse:
    context = {"examples": EXAMPLES, "cell_counts": range(engine.MAX_CELLS, -1, -1)}
    return render(request, "analysis/paste.html", context)


@require_safe
def deal(request: HttpRequest, number: int) -> HttpResponse:
    """The same for a deal under embargo as for any other, so that it gives none away."""
    try:
        opening = engine.deal(number)
    except engine.NoSuchDealError as error:
        raise Http404(explained(error)) from None
    context = {
        "number": number,
        "family": next(name for deals, name in _FAMILIES.items() if number in deals),
        "previous": number - 1,
        "next": number + 1 if number + 1 in engine.ALL_DEALS else None,
        "study": study_json(number, engine.Play.begin(opening)),
        "facts": DealFacts.objects.filter(deal=number).first(),
        "played": _statistics(number),
    }
    return render(request, "analysis/deal.html", context)


@require_safe
@refusals_as_error_pages
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = current_player(request)
    game = visible_game(game_id, viewer)
    if game.status == Status.PLAYING:
        return redirect(game)
    assert game.ended_at
    ended_ms = game.time_ms or game.ms_at(game.ended_at)
    knows_the_room = game.kind == Kind.RACE and competition_of(game).event_url(game, viewer)
    context = {
        "game": game,
        "study": study_json(game.public_deal, game.as_play()),
        "timing": timing(game.entries(), game.wait_s * 1000, ended_ms),
        "race_code": game.event if knows_the_room else None,
    }
    return render(request, "analysis/review.html", context)


def _statistics(number: int) -> dict[str, Any]:
    games = Game.objects.public().filter(
        deal=number,
        free_cells=engine.MAX_CELLS,
        rankable=True,
        assisted=False,
        standing=Standing.COUNTED,
        version__gt=0,
    )
    won = Q(status=Status.WON)
    figures = games.aggregate(
        games=Count("pk"),
        wins=Count("pk", filter=won),
        mean_ms=Avg("time_ms", default=0),
        mean_moves=Avg("moves", filter=won),
    )
    return {**figures, "mean_ms": round(figures["mean_ms"])}
