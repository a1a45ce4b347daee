"""Reading JSON from strangers, for REST and the sockets alike."""

import json
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.parsers import BaseParser

from common.errors import MalformedError


def parse_object(text: str | bytes) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        detail = _("That is not valid JSON: %(reason)s.") % {"reason": error}
        raise MalformedError("malformed", detail) from None
    if not isinstance(value, dict):
        raise MalformedError("malformed", _("Send a JSON object, like {}."))
    return value


def too_large() -> MalformedError:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    detail = _("A request holds at most %(size)s KB.") % {"size": limit // 1024}
    return MalformedError("too_large", detail)


class JSONObjectParser(BaseParser):
    """DRF's own parser reads a body of any size, and takes a list where views expect an object."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise too_large()
        return parse_object(body)
