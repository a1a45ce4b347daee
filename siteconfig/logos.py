"""An upload is never stored or served. Its pixels are drawn again, as a small PNG."""

import io
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.core.files.base import File
from PIL import Image, ImageOps

MAX_BYTES = 400 * 1024
MAX_SIDE = 4096
STORED_SIDE = 256
TOO_LARGE = f"A logo's file holds at most {MAX_BYTES // 1024} KB. Save it smaller."


def redrawn(upload: "File[bytes]") -> bytes:
    if upload.size > MAX_BYTES:
        raise ValidationError(TOO_LARGE)
    too_wide = ValidationError(f"A logo has at most {MAX_SIDE:,} pixels a side.")
    with suppress(OSError, ValueError, SyntaxError):  # All three are Pillow's words for damage.
        try:
            image = Image.open(upload, formats=("PNG", "JPEG", "WEBP", "GIF"))
        except Image.DecompressionBombError:
            raise too_wide from None
        if max(image.size) > MAX_SIDE:
            raise too_wide
        pixels = ImageOps.exif_transpose(image).convert("RGBA")
        pixels.thumbnail((STORED_SIDE, STORED_SIDE))
        pixels.info.clear()
        pixels.save(png := io.BytesIO(), "PNG")
        return png.getvalue()
    raise ValidationError("That is not a whole PNG, JPEG, WebP or GIF. Export an SVG as PNG first.")
