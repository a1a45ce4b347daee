"""A made-up language: English in Cyrillic letters, and a third longer.

It is filed as Russian, so dates and Django's own texts are Cyrillic too, and there are three plural
forms and a decimal comma. Any Latin word that is left on a page has not been translated.
"""

# ruff: noqa: RUF001

import re
import string
from functools import cache
from pathlib import Path

import allauth
import rest_framework
from babel.messages import Catalog
from babel.messages.mofile import read_mo
from babel.messages.pofile import write_po
from django.utils.encoding import force_str

from freecell_site.management.commands.translations import every_message

CODE = "ru"
PADDING = "ї"
"""In every made-up word and in no Russian one, which tells the site's words from a player's."""

_LETTERS = "аьсдефгніјклмпоряґѕтившхуз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
_KEPT_OR_WORD = re.compile(r"%(?:\(\w+\))?[a-z%]|\{[^{}]*\}|<[^<>]+>|&#?\w+;|([A-Za-z]+)")
_ALLOWED = re.compile(
    r"""
      https?://\S+ | \S+@\S+ | \S*/\S*/\S*      # addresses
    | \b(?: FreeCell | API | CSV | JSON | UTC | GMT
          | [AJQK] | [A2-9TJQK][CDHS]           # cards
          | [a-d] | [1-8a-d][1-8a-dh](?:v\d+)?  # cells and moves
          | (?:Headless)?Chrome | Linux | Mac\ OS\ X | Europe/Moscow  # the tests' device
        )\b
    | \([A-Z]\)$                                # a button's key
    """,
    re.VERBOSE | re.ASCII,
)

source_messages = cache(every_message)


def translated(text):
    return _KEPT_OR_WORD.sub(lambda part: _word(part[1]) if part[1] else part[0], text)


def _word(word):
    padding = PADDING + "о" * (round(0.35 * (len(word) + 1)) - 1)
    return word.translate(_CYRILLIC) + padding


def latin_words(text):
    return re.findall("[A-Za-z]+", _ALLOWED.sub(" ", text))


def write(folder):
    catalogue = Catalog(CODE, fuzzy=False)
    for message in [*source_messages(), *_messages_of(allauth), *_messages_of(rest_framework)]:
        context = message.context and force_str(message.context)
        if message.pluralizable:
            one, many = map(translated, message.id)
            catalogue.add(tuple(message.id), (one, many, many), context=context)
        elif message.id:
            catalogue.add(message.id, translated(message.id), context=context)
    return save(catalogue, folder)


def save(catalogue, folder):
    file = folder / f"{catalogue.locale}.po"
    with file.open("wb") as output:
        write_po(output, catalogue, width=0)
    return file


def _messages_of(package):
    """Their Russian has gaps, which would pass for the site's. The German lists the texts."""
    with (Path(package.__file__).parent / "locale/de/LC_MESSAGES/django.mo").open("rb") as source:
        return read_mo(source)
