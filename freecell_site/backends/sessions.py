"""Keep both names: a session is signed with its store's, and holds its backend's path."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db

from accounts.addresses import may_sign_in_with


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold characters that PostgreSQL refuses.
        super().__init__(session_key if session_key and session_key.isalnum() else None)


class UserBackend(AuthenticationBackend):  # type: ignore[misc]
    def _authenticate_by_email(self, email: str, password: str) -> Any:
        """allauth's hashes the password once for every account that claims the address."""
        users = may_sign_in_with(email.lower()) if "@" in email else []
        return next((user for user in users if self._check_password(user, password)), None)
