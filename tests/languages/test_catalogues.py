"""A language is one file, and what it lacks shows in English."""

import io
import json
import re

import pytest
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po
from django.core.management import CommandError, call_command
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from freecell_site.management.commands import translations
from frontend import catalogues, modules
from tests.languages import pseudo

MOVES = ("%(count)s move", "%(count)s moves")
LINK = '<a href="%(url)s">Rules</a>'


def read(file):
    return read_po(io.BytesIO(file.read_bytes()))


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def catalogue_of(entry, language):
    script = Client().get(f"/catalogues/{language}/{entry}").text
    found = re.search(r"const newcatalog = (\{.*?\n  \});", script, re.DOTALL)
    return json.loads(found[1]) if found else {}


@pytest.fixture
def add_french(add_language, tmp_path):
    def add(texts):
        catalogue = Catalog("fr", fuzzy=False)
        for english, french in texts.items():
            catalogue.add(english, french)
        add_language(pseudo.save(catalogue, tmp_path))

    return add


@pytest.mark.parametrize("code", catalogues.languages_in())
def test_a_shipped_language_is_up_to_date_and_complete(code):
    catalogue = read(catalogues.languages_in()[code].file)
    stale = keys(catalogue) ^ keys(pseudo.source_messages())
    assert not stale, "Run `freecell translations`."
    assert [each.id for each in catalogue if each.id and not catalogues.is_usable(each)] == []


def test_one_file_adds_a_language_and_what_it_lacks_is_english(db, add_french):
    add_french({"Fair play": "Franc-jeu", "Skip to the content": ""})
    page = Client().get("/fair-play/", headers={"Accept-Language": "fr"}).text
    for part in ('<html lang="fr"', "Français", ">Franc-jeu<", ">Skip to the content<"):
        assert part in page
    assert "No adverts, no trackers." in page


@pytest.mark.parametrize("forms", [("", ""), ("%(count)s coup", ""), ("un", "%(nombre)s coups")])
def test_an_unfinished_plural_is_english_in_pages_and_in_scripts(add_french, forms):
    add_french({MOVES: forms, "Saved": "Enregistré", "Next deal": ""})
    template = Template(
        "{% blocktranslate count count=n %}{{ count }} move{% plural %}{{ count }} moves"
        "{% endblocktranslate %}"
    )
    with translation.override("fr"):
        assert [template.render(Context({"n": n})) for n in (1, 2)] == ["1 move", "2 moves"]
    assert MOVES[0] in modules.messages("race/page.js")
    catalogue = catalogue_of("race/page.js", "fr")
    assert (catalogue["Saved"], MOVES[0] in catalogue) == ("Enregistré", False)
    assert all(catalogue.values())


@pytest.mark.parametrize(
    "slip", ["Erreur %(statut)s", "Erreur %(status)", "%(status)d", "%(status)s à 100 % d’ici"]
)
def test_a_slip_in_a_placeholder_shows_in_english(db, add_french, slip):
    add_french({"Error %(status)s": slip})
    page = Client().get("/nowhere/", headers={"Accept-Language": "fr"})
    assert (page.status_code, "Error 404" in page.text) == (404, True)
    with translation.override("fr"):
        assert translation.gettext("Error %(status)s") == "Error %(status)s"


@pytest.mark.parametrize(
    ("english", "french", "is_usable"),
    [
        ("%(a)s beat %(b)s", "%(b)s perd contre %(a)s, à 100 %%", True),
        ("%(a)s beat %(b)s", "%(a)s gagne", False),
        ("Half", "50 % du tout", False),
        (MOVES, ("un coup", "%(count)s coups"), True),
        (LINK, 'Les <a href="%(url)s">règles</a>', True),
        (LINK, '<a href="%(url)s">Règles', False),
        (LINK, "<a href=«%(url)s»>Règles</a>", False),
    ],
)
def test_a_translation_keeps_its_placeholders_and_tags(english, french, is_usable):
    assert catalogues.is_usable(Message(english, french)) == is_usable


def test_a_scripts_catalogue_has_the_texts_of_its_imports_and_no_others(pseudo_language):
    def texts_in(*scripts):
        return {
            "\x04".join(filter(None, [message.context, english]))
            for message in pseudo.source_messages()
            for english in [message.id[0] if message.pluralizable else message.id]
            if {f"frontend/static/{name}" for name in scripts} & dict(message.locations).keys()
        }

    entry, lazy = "moderation/report-button.js", "moderation/report.js"
    assert lazy not in modules.dependencies(entry)
    catalogue = catalogue_of(entry, pseudo.CODE)
    assert catalogue.keys() > texts_in(lazy) > set()
    assert catalogue.keys() == texts_in(entry, *modules.dependencies(entry, lazy_ones_too=True))
    assert "Saved" not in catalogue
    assert len(catalogue_of("race/page.js", pseudo.CODE)[MOVES[0]]) == 3


def scripts():
    """Without their comments."""
    for file in sorted(modules.ROOT.rglob("*.js")):
        name = file.relative_to(modules.ROOT).as_posix()
        yield name, re.sub(r"/\*.*?\*/|^\s*//[^\n]*", "", modules.source(name), flags=re.S | re.M)


def test_every_import_of_a_script_is_one_that_the_catalogue_follows():
    for name, source in scripts():
        followed = {path.name for path in map(modules.ROOT.joinpath, followed_from(name))}
        asked = re.findall(r"\bimport\(\s*([^)]*?),?\s*\)", source)
        assert {path.strip('"').rpartition("/")[2] for path in asked} <= followed, name


def followed_from(name):
    return modules.dependencies(name, lazy_ones_too=True)


def test_scripts_pass_literals_which_is_how_their_texts_are_found():
    literal = r"""\s*(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')\s*"""
    odd = [
        f"{name}: {source[call.start() :][:60]}"
        for name, source in scripts()
        if name != "site/i18n.js"
        for call in re.finditer(r"(?<![\w$])(_|n?p?gettext)\(", source)
        for count in [1 if call[1] in ("_", "gettext") else 2]
        if not re.match(",".join([literal] * count) + "[,)]", source[call.end() :])
        or not any(catalogues.messages_in_script(source[call.start() - 1 :][:800].split(";\n")[0]))
    ]
    assert odd == []


@pytest.mark.parametrize(
    "path",
    [
        "fr/game/page.js",
        "en/game/page.js",
        "DE/game/page.js",
        "de/game/nothing.js",
        "de/game/table.css",
        "de/game",
        "de/../catalogues.py",
        "de/game/../game/page.js",
        "de//etc/hostname",
        "de/game/page.js%00",
        "de/" + "ы" * 300,
    ],
    ids=lambda path: ascii(path[:30]),
)
def test_a_catalogue_that_does_not_exist_is_not_found(db, path):
    assert Client().get(f"/catalogues/{path}").status_code == 404


def test_only_a_catalogues_current_address_is_cached_for_good(db):
    address = modules.catalogue_url("game/page.js", "de")
    assert "immutable" in Client().get(address)["Cache-Control"]
    assert "immutable" not in Client().get(f"{address}0").get("Cache-Control", "")


@pytest.fixture
def run_command(tmp_path, monkeypatch):
    """On a temporary folder, and a source with three texts."""
    source = Catalog()
    for english in ("Saved", "Error %(status)s", MOVES):
        source.add(english)
    monkeypatch.setattr(translations, "FOLDER", tmp_path)
    monkeypatch.setattr(translations, "every_message", lambda: source)

    def run(*languages):
        call_command("translations", *languages, stdout=(output := io.StringIO()))
        return output.getvalue()

    return run


def test_the_command_starts_a_language_with_its_own_plurals(run_command, tmp_path):
    assert "pt_BR.po: 3 of 3 are still to translate" in run_command("pt-br", "pl")
    languages = catalogues.languages_in(tmp_path)
    assert {code: each.name for code, each in languages.items()} == {
        "pl": "Polski",
        "pt-br": "Português (Brasil)",
    }
    assert read(tmp_path / "pl.po")[MOVES[0]].string == ("", "", "")


def test_the_command_keeps_what_is_translated_and_names_a_slip(run_command, tmp_path):
    catalogue = Catalog("fr", fuzzy=False)
    for texts in [("Saved", "Enregistré"), ("Gone", "Parti"), ("Error %(status)s", "%(statut)s")]:
        catalogue.add(*texts)
    file = pseudo.save(catalogue, tmp_path)
    assert run_command("fr").splitlines() == [
        "fr.po: 2 of 3 are still to translate",
        "  Keep the placeholders and tags of 'Error %(status)s'",
    ]
    assert (read(file)["Saved"].string, "Gone" in read(file)) == ("Enregistré", False)


@pytest.mark.parametrize("name", ["klingon", "xx", "", "../fr", "fr.po", "fr_", "en", "root"])
def test_the_command_refuses_what_is_no_new_language(run_command, tmp_path, name):
    with pytest.raises(CommandError, match="like fr or pt_BR"):
        run_command("fr", name)
    assert list(tmp_path.iterdir()) == []
