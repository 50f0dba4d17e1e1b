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
from gamesolve.toolkit import parse_number, read_number

LONGEST_PATTERN: Final = 10_000

BIAS_HELP: Final = "The chance of H, such as 0.7 or 7/10. [default: 1/2]"
SYMBOLIC_BIAS_HELP: Final = "The chance of H, such as 0.7 or 7/10; or p, for formulas. [default: 1/2]"
ALPHABET_HELP: Final = "The faces of the coin or die, one character each."
WEIGHTS_HELP: Final = "How likely the faces are, in proportion, such as 1,1,2. [default: all alike]"


@frozen(eq=False)
class Coin:
    chances: Mapping[str, Any]
    """By letter: a Fraction, or a formula."""

    @property
    def letters(self) -> str:
        return "".join(self.chances)

    @cached_property
    def symbolic(self) -> bool:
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
        return list(map("".join, product(self.letters, repeat=length)))

    def chance_of(self, pattern: str) -> Any:
        return prod(map(self.chances.__getitem__, pattern))

    def can_show(self, pattern: str) -> bool:
        return not pattern.strip(self.possible)

    def check(self, pattern: str) -> None:
        example = (self.letters * 3)[:3]
        if not pattern:
            raise InputError(f"A pattern is empty. Give each at least one letter, as in {example}.")
        if len(pattern) > LONGEST_PATTERN:
            raise InputError(f"A pattern has {len(pattern):,} letters, but the limit is {LONGEST_PATTERN:,}.")
        for letter in pattern:
            if letter not in self.chances:
                raise InputError(
                    f"The pattern {short(pattern)} has {letter!r}, which is not in the alphabet "
                    f"{self.letters}. Correct it, or give --alphabet."
                )


def make_coin(bias: Any = None, alphabet: str = "HT", weights: Any = None) -> Coin:
    letters, bias, weights = read_alphabet(alphabet), read_bias(bias), read_weights(weights)
    if bias is not None and weights is not None:
        raise InputError("--bias and --weights both say how likely the faces are. Give one.")
    if bias is not None:
        if len(letters) != 2:
            raise InputError(f"--bias needs two faces, but the alphabet is {letters}. Use --weights.")
        weights = (bias, 1 - bias)
    weights = (Fraction(1),) * len(letters) if weights is None else weights
    if len(weights) != len(letters):
        raise InputError(
            f"The alphabet {letters} needs {len(letters)} weights, one for each letter, not {len(weights)}."
        )
    total = sum(weights)
    if not total:
        raise InputError("The weights are all 0. Make at least one positive.")
    return Coin({letter: weight / total for letter, weight in zip(letters, weights, strict=True)})


def read_pattern(written: Any) -> str:
    return "".join([each if len(each.upper()) > 1 else each.upper() for each in str(written).strip()])


def read_alphabet(written: Any) -> str:
    letters = read_pattern(re.sub(r"[\s,]", "", written if isinstance(written, str) else "".join(written)))
    if not letters:
        raise InputError("The alphabet is empty. Give a letter for each face, as in HT or ABC.")
    for letter in letters:
        if letters.count(letter) > 1:
            raise InputError(f"The alphabet has {letter!r} twice. Give each face once, and use --weights.")
    return letters


def read_bias(written: Any) -> Any:
    try:
        return None if written is None else parse_probability(written)
    except InputError as error:
        raise InputError(f"The bias {error}") from None


def read_weights(written: Any) -> tuple[Any, ...] | None:
    if written is None:
        return None
    return tuple(
        map(
            _read_weight,
            re.split(r"\s*[,:]\s*|\s+", written.strip()) if isinstance(written, str) else written,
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


def short(pattern: str) -> str:
    """A pattern, cut down to fit in a sentence."""
    return pattern if len(pattern) <= 40 else f"{pattern[:16]}...{pattern[-16:]}"
