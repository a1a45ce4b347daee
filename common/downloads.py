"""Files of any size, made a piece at a time as their reader takes them.

Between two pieces a download holds no cursor, transaction or database connection.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.db import close_old_connections
from django.db.models import Q, QuerySet
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

Row = TypeVar("Row")

ROWS_A_BATCH = 100
PIECE_BYTES = 64 * 1024

# However many downloads there are, together they take one thread's time and one connection.
_making_a_piece = asyncio.Lock()


class Download(StreamingHttpResponse):
    def __init__(self, text: Iterable[str], *, filename: str, content_type: str) -> None:
        super().__init__(_in_pieces(text), content_type=content_type)
        self["Content-Disposition"] = content_disposition_header(True, filename) or ""

    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Django's own would first gather all the pieces in a list."""
        pieces = iter(self)

        def next_piece() -> bytes | None:
            try:
                return next(pieces, None)
            finally:
                close_old_connections()

        await sync_to_async(close_old_connections)()  # The view's.
        while True:
            async with _making_a_piece:
                piece = await sync_to_async(next_piece)()
            if piece is None:
                return
            yield piece


def in_batches(rows: QuerySet[Any, Row], *, by: str = "pk") -> Iterator[Row]:
    """Like `rows.order_by(by).iterator()`, but with no cursor left open. `by` is never null."""
    field = by.removeprefix("-")
    last_by, beyond = ("pk", "gt") if field == by else ("-pk", "lt")
    rows = rest = rows.order_by(by, last_by)
    while keys := list(rest.values_list(field, "pk")[:ROWS_A_BATCH]):
        yield from rest.filter(pk__in=[pk for _, pk in keys])[: len(keys)]
        value, pk = keys[-1]
        # The first condition is implied by the second, but lets an index start in the right place.
        rest = rows.filter(
            Q((f"{field}__{beyond}e", value)),
            Q((f"{field}__{beyond}", value)) | Q((f"pk__{beyond}", pk)),
        )


def as_json(sections: Mapping[str, Any]) -> Iterator[str]:
    """The text of a JSON object. A section that is an iterator is written as a list."""
    encode = DjangoJSONEncoder().encode
    yield "{"
    for index, (name, section) in enumerate(sections.items()):
        yield f"{', ' if index else ''}{encode(name)}: "
        if isinstance(section, Iterator):
            yield "["
            yield from (f"{', ' if nth else ''}{encode(row)}" for nth, row in enumerate(section))
            yield "]"
        else:
            yield encode(section)
    yield "}"


def _in_pieces(text: Iterable[str]) -> Iterator[bytes]:
    piece = bytearray()
    for part in text:
        piece += part.encode()
        if len(piece) >= PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)
