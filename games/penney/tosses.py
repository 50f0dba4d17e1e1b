"""What matters about the tosses so far: their longest ending that begins some pattern, called the run.

The runs are the states of the Aho-Corasick automaton for the patterns. A pattern has appeared just when the
run ends in it, and the next run depends only on this one and the next toss.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple


class Picks(NamedTuple):
    """A state of the game with picks. A pattern that is not yet picked is None."""

    first: str | None = None
    second: str | None = None
    run: str = ""
    """The longest ending of the tosses that begins one of the two patterns."""


def advance(run: str, letter: str, sorted_patterns: Sequence[str]) -> str:
    """The longest ending of the tosses that begins some pattern. Earlier tosses no longer matter."""
    run, last = run + letter, len(sorted_patterns) - 1
    while not sorted_patterns[bisect_left(sorted_patterns, run, 0, last)].startswith(run):
        run = run[1:]
    return run


def fixed_length(run: str, letters: Sequence[str], patterns: tuple[str, ...]) -> int | None:
    """How many more tosses it takes for a pattern to appear, if that is always the same."""
    in_order, runs, met, tosses = sorted(patterns), {run}, set(), 0
    while not any(each.endswith(patterns) for each in runs):
        met |= runs
        runs, tosses = {advance(each, letter, in_order) for each in runs for letter in letters}, tosses + 1
        if runs & met:
            return None
    return tosses if all(each.endswith(patterns) for each in runs) else None


def forestalled_by(pattern: str, patterns: Sequence[str]) -> str | None:
    """Another pattern that is sure to appear before this one is complete."""
    body = pattern[:-1]
    return next((other for other in patterns if other in body), None)
