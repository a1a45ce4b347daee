"""Something of every kind for the queue, and a few decisions for the log."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import count, repeat

from django.utils import timezone

from accounts.models import User
from freecell_site.demo.history import run_a_race, said
from freecell_site.demo.players import Player, Table
from games.moderation.models import Action, Category
from games.moderation.services.deciding import decide
from games.moderation.services.examining import examine
from games.moderation.services.reporting import report
from games.moderation.targets import Target
from games.races.models import ChatMessage
from games.records.models import Game


def make_trouble(
    table: Table, regulars: Sequence[Player], suspects: Sequence[Player], moderator: User
) -> None:
    """The flags are raised by the real rules, and the decisions go through the real service."""
    chance, (robot, parrot, hare, heckler) = table.chance, suspects
    earlier = timezone.now() - timedelta(hours=2)

    ticks = (chance.randint(790, 815) for _ in count())
    steady = [
        table.record(robot.user, n, earlier + timedelta(minutes=n), table.line(n, 1), ticks)
        for n in (1, 2)
    ]
    instant = table.record(robot.user, 617, earlier, table.line(617, 1), repeat(90))
    original = min(table.wins, key=lambda game: game.started_at)
    copied = original.as_play().line()
    table.record(parrot.user, original.deal or 0, earlier, copied, table.human_gaps(parrot))
    flurry = (chance.randint(90, 300) for _ in count())
    fast = table.record(hare.user, 1, earlier, table.line(1, 1), flurry)

    race = run_a_race(table, [*regulars[1:3], heckler], earlier)
    advert = said(race, heckler, "Cheap ratings for sale, ask me how")
    insult = said(race, heckler, "You two are hopeless. Give up already.")
    said(race, regulars[1], "No need for that.")

    for game in sorted(table.wins, key=lambda game: game.ended_at or earlier):
        examine(game, even_if_off=True)

    def complain(by: int, thing: User | Game | ChatMessage, kind: Category, text: str) -> None:
        report(reporter=regulars[by].user, target=Target.of(thing), category=kind, text=text)

    complain(1, steady[0], Category.CHEATING, "The replay ticks like a clock.")
    complain(1, insult, Category.ABUSE, "Said this before the race had even begun.")
    complain(2, insult, Category.ABUSE, "")
    complain(2, advert, Category.SPAM, "")
    complain(0, parrot.user, Category.CHEATING, "A new account, and its only win looks familiar.")

    for thing, action, reason in (
        (instant, Action.VOID, "Every move came 90 ms after the last. That is a script."),
        (fast, Action.CLEAR, "Uneven timing, as of a learnt line played on the keyboard."),
        (advert, Action.HIDE, "Advertising."),
    ):
        decide(moderator=moderator, target=Target.of(thing), action=action, reason=reason)
