"""Refusing a game that is far too large to list, long before a listing would reach its limit.

Two samples go forward from the root, a move at a time, each with its own dice. If a game has N states, two
samples of n that are drawn alike share n * n / N of them on average, or more where some states are likelier
than others. So sharing few shows that N is large. Nothing is extrapolated: a game whose growth slows is
judged by the states that it has.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from math import isqrt
from typing import TYPE_CHECKING, Final

import numpy as np

from gamesolve.arrays import Ints
from gamesolve.graph.limits import TooManyStates
from gamesolve.progress import report_progress
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.state_size import GrowthLimit

if TYPE_CHECKING:
    from gamesolve.compiler.expander import Expander

Walk = Callable[[int, np.random.Generator], Iterator[Ints]]
"""Gives the hashes of up to so many states at each depth. It ends at chance, or at a fault in the rules."""

_LIMITS_WORTH_SAMPLING: Final = range(10**6, 10**11)
"""A listing soon reaches a lower limit, and the samples for a higher one would themselves be large."""
_DEPTHS_POOLED, _DEPTHS_BETWEEN_COUNTS, _DEEPEST = 8, 4, 200
_SHARED_AT_LIMIT, _MARGIN, _DOUBT = 100, 5, 8
"""The samples of a game at the limit would share 100 states. It is refused if they share 100 / 5 - 8 or less.

With fewer, one state that is shared all down a corridor could decide it.
"""
_TRIALS = 4
"""Samples grow fourfold, and only while they share next to nothing, so a small game pays little."""
_LEAST_GROWTH = 1.2
_CHILDREN_AT_ONCE = 200_000


def check_compiled_size(expander: "Expander", root: Position, limit: int) -> None:
    """Raise `TooManyStates` if a game without chance has several times as many states as the limit."""
    if _is_far_past(limit, partial(_compiled_walk, expander, root)) and not expander.distributions:
        raise _too_many(expander.rules, limit, is_simultaneous=bool(expander.joints))


def check_interpreted_size(rules: Rulebook, root: Position, limit: int) -> None:
    """The same, for rules that stay in Python."""
    simultaneous: list[Position] = []
    if _is_far_past(limit, partial(_interpreted_walk, rules, root, simultaneous)):
        raise _too_many(rules, limit, is_simultaneous=bool(simultaneous))


def _too_many(rules: Rulebook, limit: int, *, is_simultaneous: bool) -> TooManyStates:
    ways = "`gamesolve playtest` estimates how play goes"
    if rules.players <= 2 and rules.discount == 1 and not is_simultaneous:
        search = "--winner-only proves who wins" if rules.players == 2 else "--winner-only seeks a solution"
        ways = f"{search} without listing them, and {ways}"
    return TooManyStates(
        f"The game is too large to list: samples of play show that it has far more than {limit:,} states, "
        f"which is the limit. {ways}. Or choose a smaller game, start later with --after, or raise "
        "--max-states. If the game is infinite, make `outcome` end it."
    )


def _is_far_past(limit: int, walk: Walk) -> bool:
    largest = isqrt(_SHARED_AT_LIMIT * limit) // _DEPTHS_POOLED
    sizes = [size for trial in range(_TRIALS, -1, -1) if (size := largest >> 2 * trial) > _SHARED_AT_LIMIT]
    return limit in _LIMITS_WORTH_SAMPLING and all(
        _shows(min(_MARGIN * limit, 2 * (_DEPTHS_POOLED * size) ** 2 // (3 * _DOUBT)), walk, size)
        for size in sizes
    )


def _shows(states: int, walk: Walk, size: int) -> bool:
    """Whether some run of depths has so many states, before the depths stop growing."""
    recent, estimates = deque[tuple[Ints, Ints]](maxlen=_DEPTHS_POOLED), [0, 0]
    walks = (walk(size, np.random.default_rng([size, seed])) for seed in range(2))
    for depth, samples in zip(range(1, _DEEPEST), zip(*walks, strict=False), strict=False):
        recent.append(samples)
        report_progress("Sampling states", depth * size)
        if depth % _DEPTHS_BETWEEN_COUNTS:
            continue
        one, other = (_distinct(np.concatenate(own)) for own in zip(*recent, strict=True))
        shared = len(np.intersect1d(one, other, assume_unique=True))
        estimates.append(len(one) * len(other) // (shared + _DOUBT))
        if estimates[-1] >= states or estimates[-1] <= _LEAST_GROWTH * estimates[-3]:
            break
    return estimates[-1] >= states


def _distinct(hashes: Ints) -> Ints:
    hashes = np.sort(hashes)
    return hashes[np.append(True, hashes[1:] != hashes[:-1])]


def _compiled_walk(
    expander: "Expander", root: Position, size: int, dice: np.random.Generator
) -> Iterator[Ints]:
    from gamesolve.compiler.expander import Suspect

    keys, rows = expander.keys([root]), 1
    # The listing reports a fault when it gets there, with the shortest line.
    with suppress(Suspect):
        while not expander.distributions:
            kept, done = [], 0
            while done < len(keys):
                children = expander.expand(parents := keys[done : done + rows]).children
                share = min(len(children), -(-size * len(parents) // len(keys)))
                kept.append(children[dice.choice(len(children), share, replace=False, shuffle=False)])
                done, rows = done + len(parents), _CHILDREN_AT_ONCE // (len(children) // len(parents) + 1) + 1
            keys = np.concatenate(kept)
            if not len(keys):
                return
            hashes, places = np.unique(keys[:, 0], return_index=True)
            keys = keys[places]
            yield hashes


def _interpreted_walk(
    rules: Rulebook, root: Position, simultaneous: list[Position], size: int, dice: np.random.Generator
) -> Iterator[Ints]:
    """A position where players move at once is put in `simultaneous`."""
    positions, growth = [root], GrowthLimit(root.state)
    with suppress(Exception):
        while True:
            stages = [(each, stage) for each in positions if (stage := rules.stage(*each)).moves]
            if not stages or any(stage.is_random for _, stage in stages):
                return
            simultaneous[:] = simultaneous or [each for each, stage in stages if stage.options][:1]
            found = {}
            for place, (position, stage) in enumerate(stages):
                share = min(len(stage.moves), (size + place) // len(stages))
                for move in dice.choice(len(stage.moves), share, replace=False).tolist():
                    child = rules.representative(rules.play(position, stage.moves[move]))
                    found[hash(child.state)] = child
            positions = list(found.values())
            growth.check(growth.measure(positions[0].state))
            yield np.array(list(found), np.int64)
