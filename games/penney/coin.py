"""The coin, or die, that Penney's game is played with."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, Final

from attrs import frozen

from gamesolve import InputError, parse_probability
from gamesolve.toolkit import joined, parse_number, read_number, without_thousands

from .faces import Faces, read_faces

BIAS_HELP: Final = "The chance of H, such as 0.7 or 7/10. [default: 1/2]"
SYMBOLIC_BIAS_HELP: Final = "The chance of H, such as 0.7 or 7/10; or p, for formulas. [default: 1/2]"
ALPHABET_HELP: Final = "The faces of the coin or die, such as HT, 1-6, A-Z or red,green,blue."
WEIGHTS_HELP: Final = "How likely the faces are, in proportion, such as 1,1,2. [default: all alike]"

_MOST_FACES_NAMED = 12


@frozen(eq=False)
class Coin:
    """The faces and their chances. Its methods take patterns as strings of letters; see `faces.py`."""

    faces: Faces
    chances: Mapping[str, Any]
    """By letter: a Fraction, or a formula."""

    @property
    def letters(self) -> str:
        """The letter of each face, in order."""
        return "".join(self.chances)

    @cached_property
    def symbolic(self) -> bool:
        """Whether some chance is a formula."""
        return not all(isinstance(chance, Fraction) for chance in self.chances.values())

    @cached_property
    def fair(self) -> bool:
        """Whether it has two faces that are equally likely."""
        return list(self.chances.values()) == [Fraction(1, 2)] * 2

    @cached_property
    def possible(self) -> str:
        """The letters whose chance is above 0."""
        return "".join([letter for letter, chance in self.chances.items() if chance])

    def patterns(self, length: int) -> list[str]:
        """Every pattern of a length, in the order of the faces."""
        return list(map("".join, product(self.letters, repeat=length)))

    def chance_of(self, pattern: str) -> Any:
        """The chance that some given tosses show a pattern."""
        return prod(map(self.chances.__getitem__, pattern))

    def can_show(self, pattern: str) -> bool:
        """Whether a pattern's chance is above 0."""
        return not pattern.strip(self.possible)

    @property
    def chances_by_name(self) -> dict[str, Any]:
        """The chance of each face, by the name that people know it by."""
        return dict(zip(self.faces.names, self.chances.values(), strict=True))

    def said_back(self) -> list[str]:
        """A sentence that names the faces, unless they are the usual two, so that a slip in them shows."""
        names = self.faces.names
        if names == ("H", "T"):
            return []
        few = len(names) <= _MOST_FACES_NAMED
        listed = joined(names) if few else ", ".join([*names[:3], "...", *names[-2:]])
        count = "one face" if len(names) == 1 else f"{len(names):,} faces"
        return [f"The {'coin' if len(names) <= 2 else 'die'} has {count}: {listed}."]


def make_coin(bias: Any = None, alphabet: str = "HT", weights: Any = None) -> Coin:
    """The coin that the options describe."""
    faces, bias, weights = read_faces(alphabet), read_bias(bias), read_weights(weights)
    letters = list(faces.letter_of.values())
    if bias is not None and weights is not None:
        raise InputError("--bias and --weights both say how likely the faces are. Give one.")
    if bias is not None:
        if len(letters) != 2:
            raise InputError(f"--bias needs two faces, but the alphabet is {faces}. Use --weights.")
        weights = (bias, 1 - bias)
    weights = (Fraction(1),) * len(letters) if weights is None else weights
    if len(weights) != len(letters):
        raise InputError(
            f"The alphabet {faces} needs {len(letters)} weights, one for each letter, not {len(weights)}."
        )
    total = sum(weights)
    if not total:
        raise InputError("The weights are all 0. Make at least one positive.")
    return Coin(faces, {letter: weight / total for letter, weight in zip(letters, weights, strict=True)})


def read_alphabet(written: Any) -> str:
    """The faces, as text that is the same however they were written."""
    return str(read_faces(written))


def upgrade_alphabet(saved: str) -> str:
    """In a save, an alphabet with no comma has a face for each character, even if it looks like a range."""
    return saved if "," in saved else read_alphabet(tuple(saved))


def read_bias(written: Any) -> Any:
    """The chance of the first face: a Fraction, a symbol, or None."""
    try:
        return None if written is None else parse_probability(written)
    except InputError as error:
        raise InputError(f"The bias {error}") from None


def read_weights(written: Any) -> tuple[Any, ...] | None:
    """A number or a symbol for each face, from text such as 1,1,2 or from a collection."""
    if written is None:
        return None
    return tuple(
        map(
            _read_weight,
            re.split(r"\s*[,:]\s*|\s+", without_thousands(written.strip()))
            if isinstance(written, str)
            else written,
        )
    )


def _read_weight(written: Any) -> Any:
    try:
        if getattr(written, "free_symbols", None) or (isinstance(written, str) and written[:1].isalpha()):
            return parse_probability(written)
        weight = parse_number(written) if isinstance(written, str) else Fraction(read_number(written)[0])
    except InputError:
        raise InputError(f"{written!r} is not a weight. Write --weights like 1,1,2 or 0.7,0.3.") from None
    if weight < 0:
        raise InputError(f"The weight {written} is negative. Give 0 or more.")
    return weight
