"""Sets of steps, as people type them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress
from math import isqrt

from attrs import frozen

from gamesolve import InputError, LimitError
from gamesolve.toolkit import did_you_mean, parse_integer, without_thousands

from ..fields import listed_number

MOST_STEPS = 10_000_000
MOST_FACTORS = 1000
FARTHEST_LISTED = 100_000_000
"""Squares and primes are listed no farther than this."""

_FORMS = "Write steps like 1-3, 1,3,4 or 1-3,7, or name squares, primes, powers-of-2 or fibonacci."
RANGE_MARK = r"(?:\.{2,3}|…|[-‐‑‒–—−]|to)"
_TIMES = ("x", "*", "×")


def _squares(reach: int) -> Iterable[int]:
    _check_reach("squares", reach)
    return (root * root for root in range(1, isqrt(reach) + 2))


def _primes(reach: int) -> Iterable[int]:
    _check_reach("primes", reach)
    # No gap between primes below FARTHEST_LISTED is as wide as this margin.
    size = reach + 300
    is_prime = bytearray([0, 0]) + bytearray([1]) * (size - 2)
    for factor in range(2, isqrt(size) + 1):
        if is_prime[factor]:
            is_prime[factor * factor :: factor] = bytes(len(range(factor * factor, size, factor)))
    return compress(range(size), is_prime)


def _powers_of_2(reach: int) -> Iterable[int]:
    return (1 << power for power in range(reach.bit_length() + 1))


def _fibonacci(reach: int) -> Iterator[int]:
    before, step = 0, 1
    while before <= reach:
        before, step = step, before + step
        yield step


def _check_reach(name: str, reach: int) -> None:
    if reach > FARTHEST_LISTED:
        raise LimitError(
            f"The {name} are listed only up to {FARTHEST_LISTED:,}, which is the limit. "
            "Choose a nearer target, or a finite set of steps."
        )


# Each gives its members in order, at least as far as the first one beyond `reach`.
_INFINITE: dict[str, Callable[[int], Iterable[int]]] = {
    "squares": _squares,
    "primes": _primes,
    "powers-of-2": _powers_of_2,
    "fibonacci": _fibonacci,
}


@frozen(repr=False)
class Steps:
    """A set of positive whole numbers: runs of them, in order and not touching, and named infinite sets."""

    runs: tuple[range, ...]
    names: tuple[str, ...] = ()
    factors: tuple[int, ...] = ()
    """What a move may multiply by, in order. Every other member speaks only of what is added."""
    places: int = 0
    """With decimals, how many places they have. The runs then count in the last of them."""

    def __str__(self) -> str:
        pieces: list[str] = []
        for run in self.runs:
            # A range of decimals is read only if it starts at its own stride.
            is_range = run[-1] - run[0] > (len(self.runs) > 1) and (run[0] == 1 or not self.places)
            texts = [decimal_text(each, self.places) for each in ((run[0], run[-1]) if is_range else run)]
            pieces += ["-".join(texts)] if is_range else texts
        return ",".join([*pieces, *self.names, *(f"x{factor}" for factor in self.factors)])

    def __repr__(self) -> str:
        return repr(str(self))

    @property
    def finite(self) -> bool:
        """Whether no infinite set is named."""
        return not self.names

    def listed(self, reach: int, *, beyond: bool) -> Sequence[int]:
        """The steps up to `reach`, in order. `beyond` adds the rest, or the next one of an infinite set."""
        runs = self.runs
        if not (beyond and self.finite):
            runs = tuple(range(run.start, min(run.stop, reach + 1)) for run in runs)
        if sum(max(run.stop - run.start, 0) for run in runs) > MOST_STEPS:
            raise LimitError(f"The steps {self} offer over {MOST_STEPS:,} moves, which is the limit.")
        if self.finite:
            return runs[0] if len(runs) == 1 else tuple(chain(*runs))
        members = sorted({*chain(*runs, *(_INFINITE[name](reach) for name in self.names))})
        passing = [max(run.start, reach + 1) for run in self.runs if run[-1] > reach]
        while members and members[-1] > reach:
            passing.append(members.pop())
        return (*members, min(passing)) if beyond else tuple(members)


def decimal_text(number: int, places: int) -> str:
    """A whole number with a point before its last digits."""
    whole, rest = divmod(abs(number), 10**places)
    return f"{'-' * (number < 0)}{whole}.{rest:0{places}}" if places else str(number)


def runs_of(steps: Iterable[int | range]) -> tuple[range, ...]:
    """Steps and ranges of them, joined into as few runs as they make."""
    if isinstance(steps, range) and steps.step == 1:
        return (steps,) if steps else ()
    runs: list[range] = []
    spans = ((each.start, each.stop) if isinstance(each, range) else (each, each + 1) for each in steps)
    for start, stop in sorted(spans):
        if runs and start <= runs[-1].stop:
            runs[-1] = range(runs[-1].start, max(stop, runs[-1].stop))
        else:
            runs.append(range(start, stop))
    return tuple(runs)


def read_steps(given: str | int | Iterable[int | str] | Steps) -> Steps:
    """Text such as `1-3,7`, `+1,x2` or `squares`, one step, or any collection of them."""
    if isinstance(given, Steps):
        return given
    if isinstance(given, str):
        steps = _parse(given)
    elif isinstance(given, range) and given.step == 1:
        steps = Steps(runs_of(given))
    else:
        members = [str(member) for member in (given if isinstance(given, Iterable) else [given])]
        added = [parse_integer(member) for member in members if not member.startswith(_TIMES)]
        steps = Steps(runs_of(added), (), _factors(each for each in members if each.startswith(_TIMES)))
    if not (steps.runs or steps.names or steps.factors):
        raise InputError(f"The set of steps is empty. {_FORMS}")
    if steps.runs and steps.runs[0].start < 1:
        raise InputError(f"A step of {steps.runs[0].start} is not allowed. Every step must be 1 or more.")
    return steps


def optional_steps(given: str | int | Iterable[int | str] | Steps | None) -> Steps | None:
    """`read_steps`, for a field that may be left out."""
    return None if given is None or given == "none" else read_steps(given)


def _parse(text: str) -> Steps:
    body = text.strip().strip("{}[]()").lower().replace("**", "^")
    body = re.sub(r"powers[-_ ]of[-_ ](2|two)", "powers-of-2", body)
    dotted = re.search(r"(\d+)\s*,\s*([1-9]\d*)\s*,?\s*(?:\.{3}|…)", body)
    if dotted and int(dotted[2]) != int(dotted[1]) + 1:
        raise InputError(f"The dots in {text!r} could count in ones or skip. List every step. {_FORMS}")
    # Nobody writes a range from a number to itself, so in 1-1,500 the comma marks thousands.
    body = re.sub(r"\b(\d{1,3})-\1(,\d{3})+\b", lambda found: found[0].replace(",", ""), body)
    body = without_thousands(body)
    body = re.sub(rf"(?<=\d)\s*{RANGE_MARK}\s*(?=[-−x*×]?\d)", "..", body)
    members: list[range] = []
    names: set[str] = set()
    multiplying: list[str] = []
    for piece in re.findall(r"[^\s,;，]+", re.sub(r"\b(and|or)\b", ",", body)):
        if piece in _INFINITE:
            names.add(piece)
        elif piece.startswith(_TIMES) and piece[1:2].isdigit():
            multiplying.append(piece)
        else:
            members.append(_parse_run(piece))
    return Steps(runs_of(members), tuple(sorted(names)), _factors(multiplying))


def _factors(pieces: Iterable[str]) -> tuple[int, ...]:
    """From pieces such as x2, x2..9 and x2..x9."""
    runs = runs_of(_parse_run(re.sub(r"(^|\.\.)[x*×]", r"\1", piece)) for piece in pieces)
    if runs and runs[0].start == 1:
        raise InputError("Multiplying by 1 changes nothing. Every factor must be 2 or more.")
    if sum(run.stop - run.start for run in runs) > MOST_FACTORS:
        raise LimitError(f"The steps multiply by over {MOST_FACTORS:,} factors, which is the limit.")
    return tuple(chain(*runs))


def _parse_run(piece: str) -> range:
    first, dots, last = piece.partition("..")
    try:
        low, high = listed_number(first), listed_number(last if dots else first)
    except InputError:
        hint = (
            " To multiply, write x2."
            if re.search(r"\d[x*×]|^[x*×]$", piece)
            else did_you_mean(piece, _INFINITE)
        )
        raise InputError(f"{piece!r} is not a whole step or a range of them.{hint} {_FORMS}") from None
    if min(low, high) < 1:
        raise InputError(f"A step of {min(low, high)} is not allowed. Every step must be 1 or more.")
    if high < low:
        raise InputError(f"The range {low}-{high} runs backwards. Write it {high}-{low}.")
    return range(low, high + 1)
