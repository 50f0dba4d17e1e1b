"""The page that a picture must fit: the text block of LaTeX's `article` on A4. Lengths are in points."""

from typing import Final

TEXT_WIDTH: Final = 345
TEXT_HEIGHT: Final = 598
SMALLEST_TYPE: Final = 6
"""As printed."""

_HEADING_HEIGHT = 160
"""As drawn. It is the same for every picture, so that a worksheet is laid out as its key is."""


def shrinking(width: float, height: float, type_size: float) -> float:
    """How many times too large a picture is for type of this size to be legible on the page.

    At 1 or less it fits, under its heading.
    """
    return max(width / TEXT_WIDTH, (height + _HEADING_HEIGHT) / TEXT_HEIGHT) * SMALLEST_TYPE / type_size
