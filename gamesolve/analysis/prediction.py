"""Predicting a player's next move: a Bayesian mixture of Markov models, with fixed-share switching."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

Round = tuple[int, int]
"""The move of the player who is watched, and the watcher's own."""

# The chance, each round, that the player switches to another model.
_SWITCH = 0.01
# How many rounds' worth of belief a model starts with, in each context, that all moves are alike.
_PRIOR_ROUNDS = 1.0
_FADING = 0.9


class Recall(NamedTuple):
    """What a Markov model conditions on: so many of the player's latest moves, and of the watcher's."""

    theirs: int
    own: int
    fading: float = 1
    """How much of a count is left when its context next comes up."""


_CONTEXTS = tuple(
    Recall(theirs, own, fading)
    for theirs, own in ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (2, 2), (3, 0), (4, 0), (6, 0))
    for fading in (1, _FADING)
)


class Pattern(NamedTuple):
    """After these moves of the player's and of the watcher's, `move` came so many `times`."""

    theirs: tuple[int, ...]
    own: tuple[int, ...]
    move: int
    times: int
    out_of: int


class Predictor:
    """The mixture. One of its models is that the player ignores the past, and plays the equilibrium."""

    def __init__(self, equilibrium: Sequence[float]) -> None:
        self._equilibrium = list(equilibrium)
        self._history: list[Round] = []
        self._counts: list[defaultdict[object, dict[int, float]]] = [defaultdict(dict) for _ in _CONTEXTS]
        depths = [1 / (1 + context.theirs + context.own) for context in _CONTEXTS]
        self._prior = [0.5, *(0.5 * each / sum(depths) for each in depths)]
        self._weights = self._prior
        self._forecasts = self._by_model()

    def forecast(self) -> list[float]:
        return [
            sum(weight * chance for weight, chance in zip(self._weights, chances, strict=True))
            for chances in zip(*self._forecasts, strict=True)
        ]

    def observe(self, theirs: int, own: int) -> None:
        fits = [weight * each[theirs] for weight, each in zip(self._weights, self._forecasts, strict=True)]
        total = sum(fits)
        self._weights = [
            (1 - _SWITCH) * fit / total + _SWITCH * prior
            for fit, prior in zip(fits, self._prior, strict=True)
        ]
        for context, counts in zip(_CONTEXTS, self._counts, strict=True):
            seen = counts[self._key(context, len(self._history))]
            for move in seen:
                seen[move] *= context.fading
            seen[theirs] = seen.get(theirs, 0) + 1
        self._history.append((theirs, own))
        self._forecasts = self._by_model()

    def strongest(self) -> Pattern | None:
        """The plainest pattern of the likeliest model; None while the equilibrium fits well enough."""
        if self._weights[0] > 0.05:
            return None
        context = _CONTEXTS[max(range(len(_CONTEXTS)), key=lambda place: self._weights[place + 1])]
        rounds = range(max(context.theirs, context.own), len(self._history))
        keys = Counter(self._key(context, number) for number in rounds)
        moves = Counter((self._key(context, number), self._history[number][0]) for number in rounds)
        patterns = [Pattern(*key, move, times, keys[key]) for (key, move), times in moves.items()]
        return max(
            patterns, key=lambda each: each.times - each.out_of * self._equilibrium[each.move], default=None
        )

    def _by_model(self) -> list[list[float]]:
        moves = range(len(self._equilibrium))
        forecasts = [self._equilibrium]
        for context, counts in zip(_CONTEXTS, self._counts, strict=True):
            seen = counts.get(self._key(context, len(self._history)), {})
            total = sum(seen.values()) + _PRIOR_ROUNDS
            forecasts.append([(seen.get(move, 0) + _PRIOR_ROUNDS / len(moves)) / total for move in moves])
        return forecasts

    def _key(self, context: Recall, rounds: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return (
            tuple(theirs for theirs, _ in self._history[max(0, rounds - context.theirs) : rounds]),
            tuple(own for _, own in self._history[max(0, rounds - context.own) : rounds]),
        )
