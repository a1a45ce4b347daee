"""Keep both names: a session is signed with its store's, and holds its backend's path."""

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold characters that PostgreSQL refuses.
        super().__init__(session_key if session_key and session_key.isalnum() else None)


class UserBackend(AuthenticationBackend):  # type: ignore[misc]
    pass
