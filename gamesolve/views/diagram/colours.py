"""The colours of pictures and plots, and fills that can be told apart in grey, as on a photocopy."""

from collections.abc import Iterable
from typing import Final, NamedTuple

# Okabe and Ito's palette, whose colours stay distinct under the common kinds of colour blindness.
SEAT_COLOURS: Final = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
GREEN, VERMILION, YELLOW, GREY = "#009e73", "#d55e00", "#f0e442", "#777777"
LOSING_SHADE: Final = "#00684c"

_WIDEST_STEP, _DARKEST = 36, 50
"""On a scale from black, 0, to white, 255."""


class Tone(NamedTuple):
    """A fill, and what it means, if anything."""

    colour: str
    strength: float
    meaning: str

    @property
    def fill(self) -> str:
        return tint(self.colour, self.strength)

    @property
    def dark(self) -> bool:
        """Whether white text reads better on it than black."""
        return lightness(self.fill) < 118


def tint(colour: str, strength: float) -> str:
    """From white, at 0, to the colour itself, at 1."""
    return "#" + bytes(round(255 + (each - 255) * strength) for each in bytes.fromhex(colour[1:])).hex()


def lightness(colour: str) -> float:
    """The grey that a colour prints as, from black, 0, to white, 255."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue


def seat_colour(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


def distinct_in_grey(tones: Iterable[Tone]) -> dict[Tone, Tone]:
    """Each tone, darkened if need be, so that it is a clear step from the next paler one."""
    in_order = sorted(set(tones), key=lambda tone: (-lightness(tone.fill), tone))
    fills = {tone.fill: tone for tone in in_order}
    step = min(_WIDEST_STEP, (255 - _DARKEST) / max(1, len(fills)))
    darkened, palest = {}, 255.0
    for fill, tone in fills.items():
        darkened[fill] = tone if lightness(fill) <= palest else _with_lightness(tone, palest)
        palest = max(0, lightness(darkened[fill].fill) - step)
    return {tone: darkened[tone.fill]._replace(meaning=tone.meaning) for tone in in_order}


def _with_lightness(tone: Tone, wanted: float) -> Tone:
    """More of its colour, and past the pure colour some black."""
    pure = lightness(tone.colour)
    if wanted >= pure:
        return tone._replace(strength=(255 - wanted) / (255 - pure))
    channels = (round(each * wanted / pure) for each in bytes.fromhex(tone.colour[1:]))
    return Tone(f"#{bytes(channels).hex()}", 1, tone.meaning)
