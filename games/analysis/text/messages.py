"""Refusals and notes that can be translated later, since nothing here may import Django.

`_` and `ngettext` bear gettext's names so that `freecell translations` finds their texts.
"""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from games.engine import Card, EngineError


@dataclass(frozen=True)
class Language:
    """English, by default."""

    text: Callable[[str], str] = str
    plural: Callable[[str, str, int], str] = lambda one, many, count: one if count == 1 else many
    number: Callable[[int], str] = "{:,}".format
    card: Callable[[Card], str] = attrgetter("name")
    refusal: Callable[[EngineError], str] = str


_ENGLISH = Language()


class Message(str):
    """English text, which `said_in` words afresh. `+` and f-strings lose that: use `joined`."""

    said_in: Callable[[Language], str]

    def __new__(cls, said_in: Callable[[Language], str]) -> Self:
        message = super().__new__(cls, said_in(_ENGLISH))
        message.said_in = said_in
        return message


def _(template: str, /, **values: object) -> Message:
    """Among the values, a card stands for its name and an engine's error for its sentence."""
    return Message(lambda language: _filled(language.text(template), values, language))


def ngettext(one: str, many: str, count: int, /, **values: object) -> Message:
    values["count"] = grouped(count)
    return Message(lambda language: _filled(language.plural(one, many, count), values, language))


def grouped(number: int) -> Message:
    """20,000, or 20.000."""
    return Message(lambda language: language.number(number))


def joined(*parts: Message | None, by: str = " ") -> Message:
    """Whole sentences that follow one another, or the items of a list."""
    return Message(lambda language: by.join(part.said_in(language) for part in parts if part))


def _filled(template: str, values: dict[str, object], language: Language) -> str:
    return template % {name: _worded(value, language) for name, value in values.items()}


def _worded(value: object, language: Language) -> object:
    match value:
        case Message():
            return value.said_in(language)
        case Card():
            return language.card(value)
        case EngineError():
            return language.refusal(value)
    return value
