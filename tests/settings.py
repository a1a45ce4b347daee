"""The site's own settings, in a throw-away data folder and with a cheap password hasher."""

import atexit
import gc
import os
import shutil
import tempfile
from pathlib import Path

if "FREECELL_TEST_SERVER" not in os.environ:
    os.environ["FREECELL_DATA_DIR"] = tempfile.mkdtemp(prefix="freecell-test-")
    atexit.register(shutil.rmtree, os.environ["FREECELL_DATA_DIR"], ignore_errors=True)
    # Tests of either turn it on for themselves.
    os.environ["FREECELL_RATE_LIMITS"] = os.environ["FREECELL_FAIR_PLAY"] = "off"
    os.environ["FREECELL_PUZZLE_MINING"] = "off"

from freecell_site.settings import *  # noqa: F403
from freecell_site.settings import DATA_DIR, DATABASES, LANGUAGES, MIDDLEWARE, TRANSLATIONS
from frontend.catalogues import Language

# At the default, the collector takes a seventh of the tests' time.
gc.set_threshold(50_000, 10, 10)

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# `start_server` runs beside the shared `server`. Without Redis no news passes between them, so a
# test that needs it to asks for `redis_url`. tests/hosting runs the real settings, which refuse.
FREECELL_SHARE_WITHOUT_REDIS = True

if "FREECELL_TEST_SERVER" not in os.environ:
    # It lists every static file each time that a test makes a client.
    MIDDLEWARE.remove("freecell_site.handler.static_files")

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file rather than memory, so that threads and the test server share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "freecell.sqlite3")}

if _release := os.environ.get("FREECELL_TEST_RELEASE"):
    # A later release: these files take the place of the site's, and the old ones are gone.
    STATICFILES_DIRS = [f"{_release}/changed"]
    STATIC_ROOT = Path(_release) / "collected"

if _file := os.environ.get("FREECELL_TEST_LANGUAGE"):
    # As if this file were in frontend/locale.
    _language = Language(Path(_file))
    TRANSLATIONS[_language.code] = _language
    LANGUAGES.append((_language.code, _language.name))
