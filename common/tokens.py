"""Unguessable names for things that are shared by link."""

import secrets

from django.urls import register_converter
from django.urls.converters import StringConverter

# No i, l, o, 0 or 1: these get read aloud and typed on phones.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def random_token(length: int = 12) -> str:
    """About five bits a character."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


class TokenConverter(StringConverter):
    """`<token:name>` in a route."""

    regex = "[a-z0-9]{1,32}"


register_converter(TokenConverter, "token")
