"""What every API view shares: validating input, and one shape for errors."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied, TooManyFieldsSent
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.response import Response

from common import errors
from common.outages import is_outage

logger = logging.getLogger(__name__)


def validated(
    serializer: type[serializers.Serializer[Any]], data: Any, *, partial: bool = False
) -> dict[str, Any]:
    """The clean values, or a MalformedError that names each field at fault."""
    reading = serializer(data=data, partial=partial)
    if not reading.is_valid():
        raise _malformed(reading.errors)
    return dict(reading.validated_data)


def as_refusal(error: Exception) -> errors.RefusedError | None:
    """What the caller is told about an exception, or None for a fault of our own."""
    match error:
        case errors.RefusedError():
            return error
        case exceptions.ValidationError():
            return _malformed(error.detail)
        case exceptions.UnsupportedMediaType():
            return errors.MalformedError("malformed", _("Send the body as application/json."))
        case TooManyFieldsSent():
            return errors.MalformedError("malformed", _("The query has too many fields."))
        case Http404():
            return errors.NotFoundError("not_found", str(error) or _("There is no such thing."))
        case PermissionDenied():
            return errors.ForbiddenError("forbidden", str(error) or _("You may not do that."))
        case _ if is_outage(error):
            logger.error("The database failed: %s", error)
            return errors.UnavailableError()
    return None


def exception_handler(error: Exception, context: Mapping[str, Any]) -> Response | None:
    if refusal := as_refusal(error):
        wait = refusal.extra.get("retry_after_s")
        headers = {"Retry-After": str(wait)} if wait else None
        return Response(refusal.as_json(), status=refusal.status, headers=headers)
    if isinstance(error, exceptions.APIException):
        body = {"code": error.get_codes(), "detail": str(error.detail)}
        return Response(body, status=error.status_code)
    return None


def _malformed(problems: Any) -> errors.MalformedError:
    sentences = list(_sentences(problems))
    return errors.MalformedError("malformed", " ".join(sentences[:5]))


def _sentences(problems: Any, field: str = "") -> Iterator[str]:
    if isinstance(problems, Mapping):
        for key, inner in problems.items():
            name = "" if key == "non_field_errors" else str(key)
            yield from _sentences(inner, f"{field}[{name}]" if field else name)
    elif isinstance(problems, list):
        for inner in problems:
            yield from _sentences(inner, field)
    else:
        yield f"{field}: {problems}" if field else str(problems)
