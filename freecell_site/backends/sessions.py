"""The two reads that begin every request: its session, and that session's user.

They do what Django's own do. The SQL is written out, as composing it takes longer than running it.
"""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from accounts.models import User

_SESSION = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
_USER = "SELECT * FROM accounts_user WHERE id = %s AND is_active"


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold characters that PostgreSQL refuses.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(_SESSION, [self.session_key, now])
            row = cursor.fetchone()
        # Django's own forgets a key that it cannot find, so that a visitor never chooses theirs.
        return self.decode(row[0]) if row else super().load()


class UserBackend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(iter(User.objects.raw(_USER, [user_id])), None)
