"""Text for a reader whose language is not known yet, and dates and numbers as they write them."""

from datetime import date, datetime
from functools import cache

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal
from django.conf import settings
from django.utils import translation
from django.utils.functional import lazy
from django_stubs_ext import StrOrPromise, StrPromise


def filled(text: StrOrPromise, **values: object) -> StrPromise:
    """A lazy text with its values in it, and still lazy, which `%` would not leave it."""
    return lazy(lambda: text % values, str)()  # type: ignore[return-value]


def in_every_language(text: StrOrPromise) -> dict[str, str]:
    texts = {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            texts[code] = str(text)
    return texts


def reading_locale() -> Locale:
    return _locale(translation.get_language() or settings.LANGUAGE_CODE)


def number_text(number: float, decimals: int = 0) -> str:
    """1,234.5, or 1.234,5. A deal's number is a name, and is never grouped."""
    return format_decimal(
        number, "#,##0." + "0" * decimals if decimals else "#,##0", reading_locale()
    )


def date_text(day: date, skeleton: str = "yMMMd") -> str:
    """`skeleton` lists the parts in CLDR's letters, and the language puts them in order."""
    return format_skeleton(skeleton, day, locale=reading_locale())


def moment_text(moment: datetime) -> str:
    """For where the reader's zone is not known."""
    return f"{date_text(moment)} {date_text(moment, 'Hm')} UTC"


def list_text(items: list[str], *, either: bool = False) -> str:
    """Joined by "and", or by "or"."""
    return format_list(items, "or" if either else "standard", reading_locale())


@cache
def _locale(code: str) -> Locale:
    return Locale.parse("en_GB" if code == "en" else translation.to_locale(code))
