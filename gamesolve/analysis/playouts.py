"""Whole plays of a game whose seats are all held to policies, in Python or by machine code.

The number that a play draws at a move hangs only on the seed, the play's number and the move's. So plays can
be run in any order, singly or many at once, and come out the same.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate, islice, product
from math import prod
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from gamesolve.compiler.refusal import Cause, NotCompilable
from gamesolve.errors import UnsupportedError
from gamesolve.rules.blame import blame
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Exact, Number
from gamesolve.rules.probabilities import Distribution, is_symbolic
from gamesolve.rules.protocol import AnyMove, Position
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE, Rulebook, Stage
from gamesolve.solvers.evaluation import Numbers, worth

if TYPE_CHECKING:
    from gamesolve.compiler.expander import Batch, Expander

LEAST_WEIGHT: Final = 1e-200
"""A discount is followed no lower. If it came to 0, a late win would count as a tie."""

_ROUNDING: Final = 2.0**-46
_WORD: Final = 2**64 - 1
_STRIDE: Final = 0x9E3779B97F4A7C15
_STEPS_SAMPLED: Final = 1000


class Playout(NamedTuple):
    totals: Numbers
    moves: int
    was_stopped: bool


class Ply(NamedTuple):
    position: Position
    stage: Stage
    move: AnyMove


class Playouts:
    def __init__(
        self,
        rules: Rulebook,
        line: Line,
        seed: int,
        max_moves: int,
        reseed: Callable[[int], None] | None = None,
    ) -> None:
        """`reseed` is given a seed before each move, for a policy that draws numbers of its own."""
        self._rules, self._line, self._max_moves, self._reseed = rules, line, max_moves, reseed
        self._seed = int.from_bytes(blake2b(hex(seed).encode(), digest_size=8).digest())
        self._known: dict[int, tuple[Distribution, list[float]]] = {}
        self.stuck = 0
        """In a game of costs, how many plays so far have failed at a dead end."""

    def one(self, number: int, steps: list[Ply] | None = None) -> Playout:
        """With `steps`, a play that has been counted is gone through again, and added to them."""
        rules, position, stream = self._rules, self._line.position, self._stream(number)
        scored: Numbers = self._line.scored
        weight: Number = self._line.weight
        try:
            for moves in range(self._max_moves + 1):
                if self._reseed:
                    self._reseed(_mixed(_mixed(stream) ^ moves))
                stage = rules.stage(*position)
                if stage.payoffs is not None:
                    self.stuck += stage.payoffs is STUCK and steps is None
                    return Playout(scored_with(scored, weight, stage.payoffs), moves, False)
                if moves == self._max_moves:
                    break
                if len(stage.moves) == 1:
                    move = stage.moves[0]
                else:
                    thresholds = (
                        _joint_thresholds(tuple(stage.held.items()))
                        if stage.held
                        else self._thresholds(stage.probabilities or ())
                    )
                    move = stage.moves[bisect(thresholds, _draw(stream, moves))]
                if steps is not None:
                    steps.append(Ply(position, stage, move))
                if rules.reward:
                    scored = scored_with(scored, weight, rules.scored_by(position.state, move, stage.mover))
                following = rules.play(position, move)
                position, weight = following, _later(weight, rules.discount_on(position, move, following))
        except Exception as error:
            raise blame(error, position.state) from error
        return Playout(scored, self._max_moves, True)

    def many(self, expander: "Expander", numbers: range) -> dict[Playout, list[int]]:
        """The plays that came to each end, all advancing together. Raises `Suspect` where the rules fail."""
        import numpy as np

        discount = constant_discount(self._rules)
        found, stuck = defaultdict[Playout, list[int]](list), 0
        weight: Number = self._line.weight
        playing = np.arange(numbers.start, numbers.stop, dtype=np.uint64)
        streams = self._stream(playing)
        keys = np.repeat(expander.keys([self._line.position]), len(numbers), axis=0)
        totals: list[Numbers] = [self._line.scored]
        scores = np.zeros(len(numbers), np.int64)
        for moves in range(self._max_moves + 1):
            batch = expander.expand(keys)
            over = batch.movers == FINISHED_NODE
            pairs, inverse, counts = _distinct_pairs(scores[over], batch.entries[over])
            ended = iter(playing[over][inverse.argsort()].tolist())
            for (score, entry), count in zip(pairs, counts, strict=True):
                stuck += count * (expander.endings[entry] is STUCK)
                playout = Playout(scored_with(totals[score], weight, expander.endings[entry]), moves, False)
                found[playout] += islice(ended, count)
            rows = np.flatnonzero(~over)
            playing, streams, scores = playing[rows], streams[rows], scores[rows]
            if moves == self._max_moves or not len(rows):
                break
            edges = batch.first_edge[rows] + self._places(expander, batch, rows, _draw(streams, moves))
            keys = batch.children[edges]
            if self._rules.reward:
                pairs, inverse, _ = _distinct_pairs(scores, batch.rewards[edges])
                places: dict[Numbers, int] = {}
                after = (
                    scored_with(totals[score], weight, expander.rewards[entry]) for score, entry in pairs
                )
                scores = np.array([places.setdefault(each, len(places)) for each in after])[inverse]
                totals = list(places)
            weight = _later(weight, discount)
        for number, score in zip(playing.tolist(), scores.tolist(), strict=True):
            found[Playout(totals[score], self._max_moves, True)].append(number)
        self.stuck += stuck
        return found

    def first_positions(self, plays: int) -> list[Position]:
        """A sample of where some plays go, as Python's rules make the states."""
        steps: list[Ply] = []
        for number in range(min(plays, _STEPS_SAMPLED)):
            if len(steps) < _STEPS_SAMPLED:
                self.one(number, steps)
        return [step.position for step in steps[:_STEPS_SAMPLED]]

    def _places(self, expander: "Expander", batch: "Batch", rows: Any, draws: Any) -> Any:
        """Which of its moves each row plays. A seat that is held to one move is no chance node."""
        import numpy as np

        places, movers, entries = np.zeros(len(rows), np.int64), batch.movers[rows], batch.entries[rows]
        for kind in (CHANCE_NODE, SIMULTANEOUS_NODE):
            own = np.flatnonzero(movers == kind)
            own = own[entries[own].argsort()]
            for alike in np.split(own, np.flatnonzero(np.diff(entries[own])) + 1) if len(own) else ():
                entry = entries[alike[0]]
                thresholds = (
                    self._thresholds(expander.distributions[entry])
                    if kind == CHANCE_NODE
                    else _joint_thresholds(expander.joints[entry][1])
                )
                places[alike] = np.searchsorted(thresholds, draws[alike], side="right")
        return places

    def _stream(self, number: Any) -> Any:
        return _mixed((self._seed + number * _STRIDE) & _WORD)

    def _thresholds(self, chances: Distribution) -> list[float]:
        """By identity, as hashing fractions takes longer than most rules do. Keeping each keeps its id."""
        if id(chances) not in self._known:
            if len(self._known) > 10_000:
                self._known.clear()
            self._known[id(chances)] = chances, running_totals(chances)
        return self._known[id(chances)][1]


def constant_discount(rules: Rulebook) -> Exact:
    """Machine code can play a game only if it has one."""
    if rules.discount is None or rules.discounts_periods:
        raise NotCompilable(Cause("plays are not compiled where the discount differs from move to move"))
    return rules.discount


def scored_with(scored: Numbers, weight: Number, points: Numbers) -> Numbers:
    """In floats, a total within rounding of 0 or of another is made equal to it, so that a tie stays one."""
    totals = worth(scored, weight, points) if any(points) else scored
    if totals is scored or not isinstance(weight, float):
        return totals
    levels, noise = [0.0, *totals], _ROUNDING * max(max(scored), -min(scored))
    return tuple([next(level for level in levels if -noise <= level - total <= noise) for total in totals])


def _later(weight: Number, discount: Exact) -> Number:
    """In floats, as exact powers of a discount would grow without bound."""
    return weight if discount == 1 else max(weight * float(discount), LEAST_WEIGHT)


def running_totals(chances: Sequence[Number]) -> list[float]:
    """Where each move after the first begins, between 0 and 1."""
    if is_symbolic([tuple(chances)]):
        raise UnsupportedError("A game cannot be played with symbols for probabilities. Give numbers.")
    return list(accumulate(map(float, chances[:-1])))


@lru_cache(1000)
def _joint_thresholds(held: tuple[tuple[int, Distribution], ...]) -> list[float]:
    return running_totals(list(map(prod, product(*(mix for _, mix in sorted(held))))))


def _draw(stream: Any, move: int) -> Any:
    """From 0 up to 1, for an int or an array of uint64."""
    return (_mixed((stream + (move * _STRIDE & _WORD)) & _WORD) >> 11) * 2.0**-53


def _mixed(word: Any) -> Any:
    """SplitMix64's output function."""
    word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & _WORD
    word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & _WORD
    return word ^ (word >> 31)


def _distinct_pairs(first: Any, second: Any) -> tuple[list[tuple[int, int]], Any, list[int]]:
    """The pairs, each row's place among them, and how often each occurs."""
    import numpy as np

    codes, inverse, counts = np.unique(first << 32 | second, return_inverse=True, return_counts=True)
    return [divmod(code, 2**32) for code in codes.tolist()], inverse, counts.tolist()
