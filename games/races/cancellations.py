"""Why a race was cancelled. It is stored in English, and a page words it from a code."""

from enum import StrEnum


class CancelReason(StrEnum):
    """Stored races hold these very words, so they stay as they are."""

    EXPIRED = "Nothing happened in this room for an hour."
    EMPTIED = "Everyone left the room."
    UNANSWERED = "Nobody answered when this room asked who was ready."
    MODERATOR = "Cancelled by a moderator: "
    """Their own words follow."""


_CODE_OF = {reason.value: reason.name.lower() for reason in CancelReason}
CODES = list(_CODE_OF.values())


def cancellation_json(reason: str) -> dict[str, str | None]:
    code, note = _CODE_OF.get(reason), None
    if reason.startswith(CancelReason.MODERATOR):
        code, note = _CODE_OF[CancelReason.MODERATOR], reason.removeprefix(CancelReason.MODERATOR)
    return {"cancel_reason": reason or None, "cancel_code": code, "cancel_note": note}
