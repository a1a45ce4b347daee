"""The actions open to a moderator: when each applies, what it does, and the words for it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from games.clubs.models import Club
from games.moderation.models import Action, Category
from games.moderation.services import effects
from games.moderation.targets import Target
from games.records.models import Standing, Status
from games.tournaments.models import Series, Tournament


@dataclass(frozen=True)
class Procedure:
    applies: Callable[[Target], bool]
    carry_out: Callable[[effects.ActionRequest], effects.Outcome | None]
    effect: str
    """For the moderator who is choosing. What the player reads is in `sentences`."""
    closes: Collection[Category] = ()
    """The waiting reports that it answers. Any others stay in the queue."""
    outdated_by: Collection[Action] = ()
    """If one of these came after the page was opened, it would do more than the page said."""


def _stands(*standings: Standing) -> Callable[[Target], bool]:
    return lambda target: (
        target.game is not None
        and target.game.status != Status.PLAYING
        and target.game.standing in standings
    )


is_held = _stands(Standing.HELD)

_ALL = tuple(Category)
_CONDUCT = (Category.ABUSE, Category.SPAM)
_NOT_THE_WORDS = (Category.CHEATING, Category.SPAM, Category.OTHER)
"""For an action that leaves a page, and so its name and description, on show."""

ON_THE_THING = {
    Action.CLEAR: Procedure(
        is_held,
        partial(effects.set_standing, Standing.COUNTED),
        "It counts, and the same pace, beat or line will not hold this player again.",
        closes=_ALL,
    ),
    Action.VOID: Procedure(
        _stands(Standing.COUNTED, Standing.HELD),
        partial(effects.set_standing, Standing.VOIDED),
        "Boards, places, streaks and ratings are redone without it.",
        closes=_ALL,
    ),
    Action.RESTORE: Procedure(
        _stands(Standing.VOIDED),
        partial(effects.set_standing, Standing.COUNTED),
        "Boards, places, streaks and ratings are redone with it.",
    ),
    Action.HIDE: Procedure(
        lambda target: target.message is not None and not target.message.hidden,
        partial(effects.set_hidden, True),
        "It leaves the room’s chat at once.",
        closes=_ALL,
    ),
    Action.SHOW: Procedure(
        # A deleted account's messages are hidden too, and empty.
        lambda target: bool(target.message and target.message.hidden and target.message.text),
        partial(effects.set_hidden, False),
        "It returns to the room’s chat.",
    ),
    Action.CANCEL_RACE: Procedure(
        lambda target: target.race is not None and not target.race.is_over,
        effects.cancel_race,
        "It ends now, with no places and no change of ratings. This cannot be undone.",
    ),
    Action.RESET_WORDS: Procedure(
        lambda target: target.named is not None,
        effects.reset_words,
        "It gets a neutral name and no description. Those who run it may write new ones.",
        closes=_ALL,
    ),
    Action.CLOSE_CLUB: Procedure(
        lambda target: isinstance(target.named, Club) and not target.named.closed_at,
        effects.close_club,
        "Everyone leaves, and its unfinished tournaments are cancelled. This cannot be undone.",
        closes=_ALL,
    ),
    Action.CANCEL_TOURNAMENT: Procedure(
        lambda target: isinstance(target.named, Tournament) and not target.named.is_over,
        effects.cancel_tournament,
        "It ends now, with no places, and its page gives your reason. This cannot be undone.",
        closes=_NOT_THE_WORDS,
    ),
    Action.STOP_SERIES: Procedure(
        lambda target: isinstance(target.named, Series) and not target.named.stopped_at,
        effects.stop_series,
        "No more of its tournaments start. One that is running plays on. This cannot be undone.",
        closes=_NOT_THE_WORDS,
    ),
    Action.DISMISS: Procedure(
        lambda target: not is_held(target) and target.waiting_case() is not None,
        effects.nothing,
        "The player is not told that there was a report.",
        closes=_ALL,
    ),
}

ON_THE_PLAYER = {
    Action.VOID_HELD: Procedure(
        lambda target: target.player.games.filter(standing=Standing.HELD).exists(),
        effects.void_held,
        "Every win of theirs that awaits review. Any one can be restored later.",
        closes=_ALL,
        outdated_by=[Action.HOLD],
    ),
    Action.BAR: Procedure(
        lambda target: target.player.is_active and not target.player.is_barred,
        partial(effects.set_barred, True),
        "They can play, but leave every board and all ratings.",
        closes=[Category.CHEATING],
    ),
    Action.UNBAR: Procedure(
        lambda target: target.player.is_barred,
        partial(effects.set_barred, False),
        "Their results and their rating come back.",
    ),
    Action.MUTE: Procedure(
        lambda target: target.player.is_active and not target.player.is_muted,
        partial(effects.set_muted, True),
        "They cannot chat until they are unmuted.",
        closes=_CONDUCT,
    ),
    Action.UNMUTE: Procedure(
        lambda target: target.player.is_muted,
        partial(effects.set_muted, False),
        "They can chat again.",
    ),
    Action.RENAME: Procedure(
        lambda target: (
            not target.player.deleted_at
            and bool(target.player.nickname or not target.player.is_guest)
        ),
        effects.rename,
        "They get a neutral name and may choose another. The old one is blocked.",
        closes=[Category.NAME],
    ),
    Action.SUSPEND: Procedure(
        lambda target: target.player.is_active,
        effects.suspend,
        "They can look but not play, and forfeit any race they are in. "
        "This replaces a suspension that is running.",
        closes=_CONDUCT,
        outdated_by=[Action.SUSPEND],
    ),
    Action.BAN: Procedure(
        lambda target: target.player.is_active,
        effects.ban,
        "They cannot sign in or play, forfeit any race they are in, "
        "and lose their places, ranks and rating. Clubs that they own pass on, or close if empty.",
        closes=_ALL,
    ),
    Action.REINSTATE: Procedure(
        lambda target: target.player.is_banned or target.player.is_suspended,
        effects.reinstate,
        "Lifts any ban and any suspension, and puts their results back.",
        outdated_by=[Action.BAN, Action.SUSPEND],
    ),
}

PROCEDURES = ON_THE_THING | ON_THE_PLAYER
