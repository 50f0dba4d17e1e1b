"""Toads and Frogs."""

import re

from attrs import field, frozen

from gamesolve import InputError, Partizan

from .fields import switch

Hop = tuple[int, int]
"""Where in the text an animal is, and where it lands."""


def read_strips(given: str) -> str:
    """Strips of t, f and . with commas between them."""
    text = given if isinstance(given, str) else ",".join(given)
    strips = re.sub(r"\s*[,;/|+]\s*", ",", re.sub("[-_□·]", ".", text.strip().lower()))
    if not re.fullmatch(r"[tf.]+(,[tf.]+)*", strips):
        raise InputError(
            f"{text!r} is not a strip. Write t for a toad, f for a frog and . for an empty square, as in "
            "tt..ff, with commas between strips."
        )
    return strips


@frozen
class ToadsAndFrogs(Partizan[str, Hop]):
    """Left's toads go right, and Right's frogs go left: one square, or over one of the others.

    Whoever cannot move loses. The move 3 is that of the animal on the third square, counted over all strips.
    """

    strip: str = field(
        default="tt..ff",
        converter=read_strips,
        metadata={"help": "Toads (t), frogs (f) and empty squares (.). Commas part several strips."},
    )
    misere: bool = field(default=False, converter=switch, metadata={"help": "Whoever cannot move wins."})

    def start(self) -> str:
        """The strips as given."""
        return self.strip

    def moves_for(self, strips: str, seat: int) -> list[Hop]:
        """Each step or jump to an empty square."""
        if seat == 0:
            return [(found.start(), found.end() - 1) for found in re.finditer(r"tf?\.", strips)]
        return [(found.end() - 1, found.start()) for found in re.finditer(r"\.t?f", strips)]

    def play(self, strips: str, hop: Hop) -> str:
        """The animal and the empty square change places."""
        low, high = sorted(hop)
        return strips[:low] + strips[high] + strips[low + 1 : high] + strips[low] + strips[high + 1 :]

    def parts(self, strips: str) -> list[str]:
        """Each strip is a game of its own."""
        return strips.split(",")

    def negative(self, strips: str) -> str:
        """Seen from the other side, toads are frogs."""
        return strips[::-1].translate(str.maketrans("tf", "ft"))

    def label(self, strips: str, hop: Hop) -> str:
        """The animal's square."""
        return str(hop[0] + 1 - strips.count(",", 0, hop[0]))

    def describe(self, strips: str, hop: Hop) -> str:
        """A move in words."""
        verb = "jump" if abs(hop[0] - hop[1]) == 2 else "move"
        return f"{verb} the {'toad' if hop[0] < hop[1] else 'frog'} on square {self.label(strips, hop)}"

    def squares_to_click(self, strips: str, hop: Hop) -> list[tuple[int, int]]:
        """The animal, and where it lands."""
        return [(0, place) for place in hop]
