"""Turns a picture's bytes into upright, opaque pixels."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from minewise.formats.errors import UnreadableFileError
from minewise.formats.limits import MAX_MEGAPIXELS, MAX_PICTURE_SIDE

_TOO_LARGE = f"A picture may have {MAX_MEGAPIXELS} million pixels, and {MAX_PICTURE_SIDE:,} a side. Crop it."


def decode(data: bytes) -> Image.Image:
    """Raises `UnreadableFileError`, and does so before decoding if the picture is too large."""
    try:
        # Pillow warns of sizes that are refused here anyway, and of damaged notes beside the pixels.
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
            if image.width * image.height > MAX_MEGAPIXELS * 10**6 or max(image.size) > MAX_PICTURE_SIDE:
                raise UnreadableFileError(f"It is {image.width}x{image.height}. {_TOO_LARGE}")
            ImageOps.exif_transpose(image, in_place=True)
            return _flatten(image)
    except UnreadableFileError:
        raise
    except Image.DecompressionBombError:
        raise UnreadableFileError(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError, TypeError):
        raise UnreadableFileError("It is damaged, or was cut short.") from None


def _flatten(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    clear = image if image.mode == "RGBA" else image.convert("RGBA")
    flat = Image.new("RGB", image.size, "white")
    flat.paste(clear, mask=clear)
    return flat
