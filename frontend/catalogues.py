"""The translations: one `.po` file for each language, compiled with Python alone."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile

from babel import Locale
from babel.messages import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent / "locale"
BY_A_MODEL = "Model, not reviewed"
"""As a file's Last-Translator, it has the picker say so."""

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_CALL = re.compile(rf"(?<![\w.$])(_|n?p?gettext)\(\s*({_STRING}(?:,\s*{_STRING})*)")
_PLACEHOLDER = re.compile(r"%(?:%|\(\w+\)s)?")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>?")


@dataclass(frozen=True)
class Language:
    file: Path

    @property
    def code(self) -> str:
        """As in Accept-Language: "pt-br" for pt_BR.po."""
        return self.file.stem.replace("_", "-").lower()

    @cached_property
    def name(self) -> str:
        own = Locale.parse(self.file.stem).display_name or self.code
        return own[0].upper() + own[1:]

    @cached_property
    def is_reviewed(self) -> bool:
        return f"Last-Translator: {BY_A_MODEL}".encode() not in self.file.read_bytes()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.file.read_bytes()).hexdigest()[:12]

    def compile(self, locale_path: Path) -> None:
        """Into Django's layout, unless that has been done. Others may be reading it."""
        folder = locale_path / self.file.stem / "LC_MESSAGES"
        stamp = folder / "compiled"
        if stamp.exists() and stamp.read_text() == self.digest:
            return
        with self.file.open("rb") as source:
            catalogue = read_po(source, locale=self.file.stem)
        for message in list(catalogue):
            if message.id and not is_usable(message):
                catalogue.delete(message.id, message.context)
        folder.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=folder, delete=False) as draft:
            write_mo(draft, catalogue)
        Path(draft.name).replace(folder / "django.mo")
        stamp.write_text(self.digest)


def languages_in(folder: Path = FOLDER) -> dict[str, Language]:
    found = map(Language, sorted(folder.glob("*.po")))
    return {language.code: language for language in found}


def is_usable(message: Message) -> bool:
    """Any other is left out and shows in English. Babel would fill an empty plural wrongly."""
    return not message.fuzzy and all(_forms(message.string)) and not has_a_slip(message)


def has_a_slip(message: Message) -> bool:
    """Its placeholders or tags are not the English ones. A plural may leave out its count."""
    english = _forms(message.id)
    known = [_placeholders(text) for text in english]
    needed = set.intersection(*known) - ({"%(count)s"} if message.pluralizable else set())
    return any(
        not needed <= _placeholders(text) <= set.union(*known)
        or _tags(text) not in map(_tags, english)
        for text in _forms(message.string)
        if text
    )


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text] if isinstance(text, str) else text or [""]


def _placeholders(text: str) -> set[str]:
    """With "%" for a stray one, on which Python's formatting would fail."""
    return set(_PLACEHOLDER.findall(text)) - {"%%"}


def _tags(text: str) -> list[str]:
    return sorted(_TAG.findall(text))


def messages_in_script(source: str) -> Iterator[tuple[str | None, tuple[str, ...]]]:
    """The context, and the text with its plural, of each call to site/i18n.js."""
    for function, arguments in _CALL.findall(source):
        texts = [_unquoted(text) for text in re.findall(_STRING, arguments)]
        context = texts.pop(0) if "p" in function else None
        yield context, tuple(texts)


def _unquoted(literal: str) -> str:
    inside = re.sub(r'(?<!\\)"', r'\\"', literal[1:-1]).replace("\\'", "'")
    return str(json.loads(f'"{inside}"'))
