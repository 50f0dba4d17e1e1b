"""Fills that can be told apart in grey, as on a photocopy."""

from collections.abc import Iterable

from gamesolve.views.diagram.annotations import Tone, lightness

_WIDEST_STEP, _DARKEST = 36, 50
"""On a scale from black, 0, to white, 255."""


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
