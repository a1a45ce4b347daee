"""Run in a site's environment: sign up that many players, and print their names and sessions."""

import json
import sys

import django
from django.contrib import auth
from django.db import transaction


def sign_up(name: str) -> str:
    """Straight into the database, because hashing a password takes longer than a whole race."""
    from django.contrib.sessions.backends.db import SessionStore  # noqa: PLC0415

    user, session = auth.get_user_model().objects.create_user(name), SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = django.conf.settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


if __name__ == "__main__":
    django.setup()
    with transaction.atomic():
        names = (f"racer{number}" for number in range(int(sys.argv[1])))
        print(json.dumps({name: sign_up(name) for name in names}))
