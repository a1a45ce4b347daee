"""The refusals that services raise. REST and the sockets both send them as {code, detail}."""

from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise


class RefusedError(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, detail: StrOrPromise, **extra: Any) -> None:
        self.code = code
        self.detail = str(detail)
        super().__init__(self.detail)
        self.extra = extra

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "detail": self.detail, **self.extra}


class MalformedError(RefusedError):
    status = 400


class ForbiddenError(RefusedError):
    status = 403


class NotFoundError(RefusedError):
    status = 404


class ConflictError(RefusedError):
    """Stale, or asked in the wrong phase."""

    status = 409


class AgainstTheRulesError(RefusedError):
    status = 422


class TooFastError(RefusedError):
    """Pass `retry_after_s` to say how long to wait."""

    status = 429


class UnavailableError(RefusedError):
    status = 503

    def __init__(self, detail: StrOrPromise = "") -> None:
        detail = detail or _("The database does not answer. Try again in a moment.")
        super().__init__("unavailable", detail, retry_after_s=2)
