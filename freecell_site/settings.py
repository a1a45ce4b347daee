"""Every setting comes from the environment; docs/hosting.md lists the variables."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import django_stubs_ext
from csp.constants import NONCE, NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from freecell_site import environment
from freecell_site.backends.postgresql import Connection
from frontend import catalogues

django_stubs_ext.monkeypatch()

PROJECT_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.data_directory(PROJECT_DIR)
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.switch("FREECELL_DEBUG", default=False)
FREECELL_RATE_LIMITS = environment.switch("FREECELL_RATE_LIMITS", default=True)
FREECELL_FAIR_PLAY = environment.switch("FREECELL_FAIR_PLAY", default=True)
FREECELL_PUZZLE_MINING = environment.switch("FREECELL_PUZZLE_MINING", default=True)
FREECELL_SOLVER_PROCESSES = environment.whole_number(
    "FREECELL_SOLVER_PROCESSES",
    default=max(1, min(4, (os.cpu_count() or 1) - 1)),
    allowed=range(1, 33),
)

if not os.access(PROJECT_DIR, os.W_OK):
    # The solver caches its compiled code beside its source where it can.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "numba"))

INSTALLED_APPS = [
    "freecell_site",
    "frontend",
    "daphne",
    "servestatic",
    "games.moderation",
    "games.leaderboards",
    "games.tournaments",
    "games.races",
    "games.clubs",
    "games.learning",
    "games.analysis",
    "games.records",
    "accounts",
    "siteconfig",
    "common",
    "games.moderation.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "allauth.usersessions",
    "knox",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "freecell_site.handler.static_files",
    "freecell_site.monitoring.record_requests",
    "freecell_site.offline.never_cache_a_players_pages",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.language.in_the_readers_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.signing_in.say_when_to_retry",
]

ROOT_URLCONF = "freecell_site.urls"
ASGI_APPLICATION = "freecell_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

LANGUAGE_CODE = "en"
TRANSLATIONS = catalogues.languages_in()
LANGUAGES = [("en", "English"), *((code, each.name) for code, each in TRANSLATIONS.items())]
LOCALE_PATHS = [DATA_DIR / "locale"]  # Compiled as the server starts.
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "frontend.templatetags.formats",
                "siteconfig.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.players.template_context",
            ],
        },
    },
]

# Where the site is reached

FREECELL_URL = environment.origin("FREECELL_URL")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS: list[str] = []
if FREECELL_URL:
    ALLOWED_HOSTS.append(re.sub(r":\d+$", "", urlsplit(FREECELL_URL).netloc))
    CSRF_TRUSTED_ORIGINS.append(FREECELL_URL)

_https = FREECELL_URL.startswith("https:")
# `freecell serve` speaks plain HTTP, so an https site has at least one proxy before it.
FREECELL_PROXIES = environment.whole_number(
    "FREECELL_PROXIES", default=int(_https), allowed=range(int(_https), 6)
)
if _https:
    if DEBUG:
        raise ImproperlyConfigured(
            "FREECELL_DEBUG would show this site's settings to its visitors. "
            "Turn it off, or unset FREECELL_URL."
        )
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(FREECELL_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^(healthz|readyz|metrics)$"]  # Asked of a process directly.
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind the operator's other sites for a year.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

FREECELL_METRICS_TOKEN = environment.secret("FREECELL_METRICS_TOKEN", min_length=20)
DATA_UPLOAD_MAX_MEMORY_SIZE = 512 * 1024
CSRF_FAILURE_VIEW = "freecell_site.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, NONCE],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Database, cache and the channel layer

FREECELL_DATABASE_THREADS = 8
"""Sockets share this many threads for queries: fewer than the pool, so pages still get a turn."""

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "freecell.sqlite3",
        # Each thread keeps its connection: a new one reads the whole schema again.
        "CONN_MAX_AGE": None,
        # With SQLite's defaults, simultaneous moves fail with "database is locked".
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "cached_statements": 512,
        },
    }
}
if environment.url(
    "DATABASE_URL",
    schemes=("postgres", "postgresql"),
    example="postgres://user:pass@host/name",
    path="/[^/]{1,63}",
    needs_host=False,
):
    # No health checks: one that fails as the pool closes would wait out the pool's timeout.
    _postgres = dj_database_url.parse(environment.text("DATABASE_URL"))
    _postgres["OPTIONS"] = {
        "connect_timeout": 2,
        "tcp_user_timeout": 10_000,
        **_postgres.get("OPTIONS", {}),
        # The wait is for a busy database: freecell_site.watchdog ends it for one that is away.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 10, "connection_class": Connection},
    }
    DATABASES["default"] = _postgres

FREECELL_SHARE_WITHOUT_REDIS = False
"""Only for the tests, whose servers share a database but not their players."""

REDIS_URL = ""
CHANNEL_LAYERS: dict[str, Any] = {
    "default": {
        "BACKEND": "channels.layers.InMemoryChannelLayer",
        # A process has one channel for all its sockets, for as long as it runs.
        "CONFIG": {"capacity": 100_000, "group_expiry": 365 * 24 * 3600},
    }
}
if environment.url(
    "REDIS_URL",
    schemes=("redis", "rediss", "unix"),
    example="redis://host:6379/0",
    needs_host=False,
):
    REDIS_URL = environment.text("REDIS_URL")
    CHANNEL_LAYERS["default"] = {"BACKEND": "common.layer.RedisLayer", "CONFIG": {"url": REDIS_URL}}
    CACHES = {
        "default": {
            "BACKEND": "freecell_site.backends.cache.RedisOrMemoryCache",
            "LOCATION": REDIS_URL,
        }
    }

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["freecell_site.backends.sessions.UserBackend"]
SESSION_ENGINE = "freecell_site.backends.sessions"
PASSWORD_HASHERS = ["freecell_site.backends.passwords.QueueingArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 365 * 24 * 3600  # All that ties a guest to their games.
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

# Unset, the admin's choice holds.
FREECELL_SIGNUP = environment.text("FREECELL_SIGNUP") and environment.choice(
    "FREECELL_SIGNUP", default="open", allowed=("open", "invite", "closed")
)
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_TIMEOUT = 5 * 60
# Any number of accounts may claim an address, so that no form says whether one has. One confirms.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 10 * 60
ACCOUNT_FORMS = {
    "add_email": "accounts.forms.ChangeEmailForm",
    "request_login_code": "accounts.forms.RequestCodeForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
}
# By name only: accounts.signing_in counts by address.
SIGN_IN_LIMITS = {
    "signup": None,
    "login": None,
    "login_failed": "10/5m/key",
    "request_login_code": "5/10m/key",
    "reset_password": "5/10m/key",
}
ACCOUNT_RATE_LIMITS = FREECELL_RATE_LIMITS and SIGN_IN_LIMITS

FREECELL_STAFF_SECOND_FACTOR = environment.switch("FREECELL_STAFF_SECOND_FACTOR", default=False)
MFA_ADAPTER = "accounts.second_factors.SecondFactorAdapter"
MFA_SUPPORTED_TYPES = ["recovery_codes", "totp", "webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_TOTP_TOLERANCE = 1
# Or a member with a second factor could never change their address. A claim to one blocks nobody.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_RATE_LIMITS = False  # Its one limit is by address.
MFA_FORMS = {
    "activate_totp": "accounts.second_factors.ActivateAppForm",
    "authenticate": "accounts.second_factors.CodeForm",
    "reauthenticate": "accounts.second_factors.CodeAgainForm",
    "add_webauthn": "accounts.second_factors.AddPasskeyForm",
    "edit_webauthn": "accounts.second_factors.RenamePasskeyForm",
}

SOCIALACCOUNT_ADAPTER = "accounts.providers.ProviderAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # A name is public, so its player chooses it.
SOCIALACCOUNT_FORMS = {
    "signup": "accounts.providers.SignUpForm",
    "disconnect": "accounts.providers.DisconnectForm",
}
_providers = environment.providers("FREECELL_OIDC")
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": _providers, "OAUTH_PKCE_ENABLED": True}}

DEFAULT_FROM_EMAIL = environment.text(
    "FREECELL_MAIL_FROM",
    default=f"freecell@{urlsplit(FREECELL_URL).hostname or 'localhost'}",
)
if "@" not in DEFAULT_FROM_EMAIL:
    raise ImproperlyConfigured("Write FREECELL_MAIL_FROM like freecell@example.org")
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
if _https:
    # A public site's console is its log, which is no place for password-reset links.
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = DATA_DIR / "mail"
if _smtp := environment.url(
    "FREECELL_SMTP_URL",
    schemes=("smtp", "smtp+tls", "smtps"),
    example="smtp+tls://user:pass@host:587",
):
    EMAIL_BACKEND = "freecell_site.backends.smtp.EmailBackend"
    EMAIL_HOST = _smtp.hostname
    EMAIL_PORT = _smtp.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[_smtp.scheme]
    EMAIL_HOST_USER = unquote(_smtp.username or "")
    EMAIL_HOST_PASSWORD = unquote(_smtp.password or "")
    EMAIL_USE_TLS = _smtp.scheme == "smtp+tls"
    EMAIL_USE_SSL = _smtp.scheme == "smtps"
    EMAIL_TIMEOUT = 10

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "frontend.storage.StaticStorage"},
}
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_ALLOW_ALL_ORIGINS = False
SERVESTATIC_SKIP_COMPRESS_EXTENSIONS = ("map", "png", "woff2")

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.access.TokenAuthentication",
        "accounts.api.access.PlayerAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.api.access.InGoodStanding"],
    "DEFAULT_PARSER_CLASSES": ["common.parsing.JSONObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "common.schema.Schema",
    "EXCEPTION_HANDLER": "common.api.exception_handler",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "UNICODE_JSON": False,
}
KNOX_TOKEN_MODEL = "knox.AuthToken"
REST_KNOX = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_PREFIX": "freecell_", "TOKEN_TTL": None}
SPECTACULAR_SETTINGS = {
    "TITLE": "FreeCell API",
    "DESCRIPTION": (
        "JSON with Django's session cookie. `GET me/` sets the `csrftoken` cookie; "
        "send its value as `X-CSRFToken` with every write. A program can instead send a "
        "token as `Authorization: Bearer`, to read and to organise but never to play."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Enums stay inline, where fields of one name can differ from object to object.
    "POSTPROCESSING_HOOKS": [],
}

# Logs

_log_format = environment.choice(
    "FREECELL_LOG_FORMAT", default="json" if _https else "text", allowed=("text", "json")
)
_log_level = environment.choice(
    "FREECELL_LOG_LEVEL", default="warning", allowed=("info", "warning", "error")
).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "site": {
            "()": "freecell_site.logs.Formatter",
            "as_json": _log_format == "json",
            "secrets": [SECRET_KEY, FREECELL_METRICS_TOKEN, *(p["secret"] for p in _providers)],
        }
    },
    "filters": {"outages": {"()": "freecell_site.logs.WithoutOutageTracebacks"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "site"}},
    "root": {"handlers": ["console"], "level": _log_level},
    "loggers": {
        "django": {"handlers": [], "level": _log_level},
        # A refused move is a 4xx and no news to the operator.
        "django.request": {"level": "ERROR", "filters": ["outages"]},
        "daphne": {"level": "WARNING"},
    },
}

environment.refuse_misspellings()
