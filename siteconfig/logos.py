"""An upload is never stored or served. Its pixels are drawn again, as a small PNG."""

import io
from contextlib import suppress
from math import ceil

from django.core.exceptions import ValidationError
from django.core.files.base import File
from PIL import Image, ImageChops, ImageDraw, ImageOps, ImageStat

MAX_BYTES = 400 * 1024
MAX_SIDE = 4096
STORED_SIDE = 256
TOO_LARGE = f"A logo's file holds at most {MAX_BYTES // 1024} KB. Save it smaller."

_DARK = 72  # Of 255. The header's green is 46.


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
        upright = ImageOps.exif_transpose(image)
        if upright.mode == "I;16":  # Converting would clip its greys to white.
            upright = upright.point(lambda grey: grey / 256)
        pixels = upright.convert("RGBA")
        pixels.thumbnail((STORED_SIDE, STORED_SIDE))
        if _is_lost_on_dark(pixels):
            pixels = _on_a_white_tile(pixels)
        pixels.info.clear()
        pixels.save(png := io.BytesIO(), "PNG")
        return png.getvalue()
    raise ValidationError("That is not a whole PNG, JPEG, WebP or GIF. Export an SVG as PNG first.")


def _is_lost_on_dark(pixels: Image.Image) -> bool:
    """Dark ink on nothing, as a logo made for paper is."""
    ink = pixels.getchannel("A")
    light = pixels.convert("L").point(lambda grey: 255 * (grey > _DARK))
    covered, lit = (ImageStat.Stat(each).mean[0] for each in (ink, ImageChops.darker(ink, light)))
    return covered < 0.9 * 255 and lit < covered / 2


def _on_a_white_tile(pixels: Image.Image) -> Image.Image:
    side = STORED_SIDE
    tile = Image.new("RGBA", (side, side))
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, side - 1, side - 1), side // 6, fill="white")
    ink = pixels.crop(pixels.getbbox())
    scale = 0.84 * side / max(ink.size)
    ink = ink.resize((ceil(ink.width * scale), ceil(ink.height * scale)))
    tile.alpha_composite(ink, ((side - ink.width) // 2, (side - ink.height) // 2))
    return tile
