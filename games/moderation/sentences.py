"""What a notice says, from its code and values. Both are stored, so a code is never dropped."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from django.utils.html import conditional_escape, escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from common.language import date_text, moment_text, number_text
from frontend.templatetags.formats import moment

SENTENCES = {
    "hold.win.numbered": _(
        "Your win on deal %(deal)s was held off the boards for a moderator to review."
    ),
    "hold.win.daily": _(
        "Your win on the daily deal of %(day)s was held off the boards for a moderator to review."
    ),
    "hold.win.private": _(
        "Your win on a deal that is still private was held off the boards for a "
        "moderator to review."
    ),
    "hold.win.custom": _(
        "Your win on a custom layout was held off the boards for a moderator to review."
    ),
    "clear.win.numbered": _(
        "A moderator has cleared your win on deal %(deal)s, and it now counts."
    ),
    "clear.win.daily": _(
        "A moderator has cleared your win on the daily deal of %(day)s, and it now counts."
    ),
    "clear.win.private": _(
        "A moderator has cleared your win on a deal that is still private, and it now counts."
    ),
    "clear.win.custom": _(
        "A moderator has cleared your win on a custom layout, and it now counts."
    ),
    "void.win.numbered": _("A moderator has voided your win on deal %(deal)s."),
    "void.win.daily": _("A moderator has voided your win on the daily deal of %(day)s."),
    "void.win.private": _("A moderator has voided your win on a deal that is still private."),
    "void.win.custom": _("A moderator has voided your win on a custom layout."),
    "void.game.numbered": _("A moderator has voided your game on deal %(deal)s."),
    "void.game.daily": _("A moderator has voided your game on the daily deal of %(day)s."),
    "void.game.private": _("A moderator has voided your game on a deal that is still private."),
    "void.game.custom": _("A moderator has voided your game on a custom layout."),
    "restore.win.numbered": _("A moderator has restored your win on deal %(deal)s."),
    "restore.win.daily": _("A moderator has restored your win on the daily deal of %(day)s."),
    "restore.win.private": _("A moderator has restored your win on a deal that is still private."),
    "restore.win.custom": _("A moderator has restored your win on a custom layout."),
    "restore.game.numbered": _("A moderator has restored your game on deal %(deal)s."),
    "restore.game.daily": _("A moderator has restored your game on the daily deal of %(day)s."),
    "restore.game.private": _(
        "A moderator has restored your game on a deal that is still private."
    ),
    "restore.game.custom": _("A moderator has restored your game on a custom layout."),
    "hide": _("A moderator has hidden your message “%(message)s”."),
    "show": _("A moderator has put back your message “%(message)s”."),
    "cancel_race": _("A moderator has cancelled your race %(race)s."),
    "reset_words.club": _(
        "A moderator has renamed your club “%(name)s” to “%(new_name)s”, and erased its "
        "description."
    ),
    "reset_words.tournament": _(
        "A moderator has renamed your tournament “%(name)s” to “%(new_name)s”, and "
        "erased its description."
    ),
    "reset_words.series": _(
        "A moderator has renamed your series “%(name)s” to “%(new_name)s”, and erased "
        "its description."
    ),
    "close_club": _("A moderator has closed your club “%(name)s”."),
    "cancel_tournament": _("A moderator has cancelled your tournament “%(name)s”."),
    "stop_series": _("A moderator has stopped your series “%(name)s”."),
    "void_held": _("A moderator has voided your wins that awaited review, %(count)s in all."),
    "bar": _("A moderator has barred you from the rankings. You can still play."),
    "unbar": _("A moderator has returned you to the rankings."),
    "mute": _("A moderator has muted you, so you cannot chat."),
    "unmute": _("A moderator has unmuted you."),
    "rename": _(
        "A moderator has changed your name from %(name)s to %(new_name)s. You may choose another."
    ),
    "suspend": _("A moderator has suspended your account until %(until)s."),
    "ban": _("A moderator has banned your account."),
    "reinstate": _("A moderator has reinstated your account."),
}
"""By the action, and then by the kind of thing where it can be about several."""

EVIDENCE = {
    "pace": _(
        "%(moves)s moves in %(seconds)s s is %(pace)s ms a move. "
        "Wins under %(limit)s ms a move are held."
    ),
    "rhythm": _(
        "%(on_beat)s of %(gaps)s gaps between moves are within %(tolerance)s ms of %(beat)s ms."
    ),
    "copy": _("All %(moves)s moves repeat a line that another player won with earlier."),
}
"""By the fair-play rule."""


def as_text(code: str, values: Mapping[str, Any]) -> str:
    shown = _written_out(values)
    if "until" in values:
        shown["until"] = moment_text(datetime.fromisoformat(values["until"]))
    return SENTENCES[code] % shown


def as_html(code: str, values: Mapping[str, Any]) -> SafeString:
    """A page puts its instant in the reader's zone."""
    shown = {name: conditional_escape(value) for name, value in _written_out(values).items()}
    if "until" in values:
        shown["until"] = moment(datetime.fromisoformat(values["until"]))
    return SafeString(escape(SENTENCES[code]) % shown)


def evidence_text(rule: str, figures: Mapping[str, float]) -> str:
    return EVIDENCE[rule] % {
        name: number_text(figure, 1 if name == "seconds" else 0) for name, figure in figures.items()
    }


def _written_out(values: Mapping[str, Any]) -> dict[str, Any]:
    shown = dict(values)
    if "day" in values:
        shown["day"] = date_text(date.fromisoformat(values["day"]), "MMMMd")
    return shown
