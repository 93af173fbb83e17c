"""The GM's own picture behind a map, kept as a data URL."""

import base64
import re

PICTURES = "picture"
"""The shelf's kind for them, by battle."""
LARGEST_PICTURE = 6_000_000
"""In characters of its data URL."""


def is_picture(url: str) -> bool:
    """Only PNG, JPEG and WebP: an SVG could carry a script."""
    found = re.fullmatch(r"data:image/(?:png|jpeg|webp);base64,([A-Za-z0-9+/]{16})[A-Za-z0-9+/]*={0,2}", url)
    return bool(found and base64.b64decode(found[1]).startswith((b"\x89PNG", b"\xff\xd8", b"RIFF")))
