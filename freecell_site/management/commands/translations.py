import io
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import templatize

from frontend.catalogues import FOLDER, has_a_slip, is_usable, messages_in_script

PACKAGES = ("frontend", "accounts", "games", "siteconfig", "common", "freecell_site")
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}


class Command(BaseCommand):
    help = "Bring every language's file up to date with the source, and start any that is named."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("new", nargs="*", metavar="language", help="like fr, or pt_BR")

    def handle(self, *args: Any, new: list[str], **options: Any) -> None:
        named = set(map(_file_for, new))
        template = every_message()
        for file in sorted({*FOLDER.glob("*.po"), *named}):
            catalogue = updated(file, template)
            with file.open("wb") as output:
                write_po(output, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
            self._report(file, catalogue)

    def _report(self, file: Path, catalogue: Catalog) -> None:
        left = [message for message in catalogue if message.id and not is_usable(message)]
        self.stdout.write(f"{file.name}: {len(left)} of {len(catalogue)} are still to translate")
        for message in filter(has_a_slip, left):
            self.stdout.write(f"  Keep the placeholders and tags of {message.id!r}")


def _file_for(code: str) -> Path:
    if code.lower() != "en" and re.fullmatch(r"[a-zA-Z]{2,3}([-_]\w+)*", code):
        with suppress(ValueError, UnknownLocaleError):
            return FOLDER / f"{Locale.parse(code.replace('-', '_'))}.po"
    raise CommandError(f"Name a language other than English, like fr or pt_BR, not {code!r}.")


def updated(file: Path, template: Catalog) -> Catalog:
    if file.exists():
        catalogue = read_po(io.BytesIO(file.read_bytes()))
    else:
        catalogue = Catalog(file.stem, header_comment="", project="FreeCell", fuzzy=False)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def every_message() -> Catalog:
    """In one catalogue, where Django's makemessages would make two, and need GNU gettext."""
    template = Catalog()
    for package in PACKAGES:
        for file in sorted((settings.PROJECT_DIR / package).rglob("*.*")):
            place = [(file.relative_to(settings.PROJECT_DIR).as_posix(), 0)]
            for context, text, comments in _messages_in(file):
                template.add(text, locations=place, auto_comments=comments, context=context)
    return template


def _messages_in(file: Path) -> Iterator[tuple[str | None, Any, list[str]]]:
    if file.suffix == ".js":
        for context, texts in messages_in_script(file.read_text(encoding="utf-8")):
            yield context, texts if len(texts) > 1 else texts[0], []
    elif file.suffix == ".py" or "templates" in file.parts:
        source = file.read_text(encoding="utf-8")
        if file.suffix != ".py":
            source = "\n".join(line.strip() for line in templatize(source).splitlines())
        found = extract("python", io.BytesIO(source.encode()), KEYWORDS, ["Translators:"])
        for _line, text, comments, context in found:
            yield context, text, comments
