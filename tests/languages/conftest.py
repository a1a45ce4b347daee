import pytest

from frontend.catalogues import Language
from tests.accounts.conftest import issuer
from tests.languages import pseudo
from tests.support.server import Server

__all__ = ["issuer"]


@pytest.fixture(scope="session")
def pseudo_file(tmp_path_factory):
    return pseudo.write(tmp_path_factory.mktemp("pseudo"))


@pytest.fixture
def add_language(settings):
    """In this process, as if the file were in frontend/locale."""

    def add(file):
        language = Language(file)
        language.compile(file.parent)
        settings.TRANSLATIONS = {**settings.TRANSLATIONS, language.code: language}
        settings.LANGUAGES = [*settings.LANGUAGES, (language.code, language.name)]
        settings.LOCALE_PATHS = [file.parent]

    return add


@pytest.fixture
def pseudo_language(add_language, pseudo_file):
    add_language(pseudo_file)


@pytest.fixture(scope="module")
def shared_server(django_db_setup, tmp_path_factory, pseudo_file, issuer):
    """In this folder, `server` and `new_page` use one that has the pseudo-language."""
    server = Server(
        tmp_path_factory.mktemp("server") / "log",
        FREECELL_TEST_LANGUAGE=str(pseudo_file),
        FREECELL_OIDC="acme",
        FREECELL_OIDC_ACME_NAME="Госключ",
        FREECELL_OIDC_ACME_URL=issuer,
        FREECELL_OIDC_ACME_CLIENT_ID="freecell",
        FREECELL_OIDC_ACME_SECRET="a shared secret",
    ).start()
    yield server
    server.stop()
