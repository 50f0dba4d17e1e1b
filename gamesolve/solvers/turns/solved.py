"""A solved game of chance as layers. A passing state's figures are worked out again, by the plain rules."""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple

import numpy as np
from attrs import Factory, evolve, frozen

from gamesolve.backups.ties import SAME_BIAS, bias_rank
from gamesolve.compiler.keys import KeyForm
from gamesolve.graph.turns.expansion import MOST_ROWS_IN_A_TURN, Turns
from gamesolve.graph.turns.plan import Plan
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook, Stage
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation, ranked
from gamesolve.solvers.layers.layer import Layer
from gamesolve.solvers.layers.store import BlockRows, Store
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.renumbering import renumbered
from gamesolve.solvers.turns.backup import TIED, Bench, back_up, gain_on, worth_of
from gamesolve.solvers.turns.figures import BIAS, ERROR, NO_TABLES, TOTAL, VALUE, Bounds, Scale, Tables

_MOST_REMEMBERED: Final = 4 * MOST_ROWS_IN_A_TURN


def scale_of(layers: Sequence[Layer], players: int) -> Scale:
    endings, rewards = (
        {each for layer in layers for each in getattr(layer, kind)} for kind in ("endings", "rewards")
    )
    return Scale(players, sorted(endings), sorted(rewards))


def bench_for(scale: Scale, turns: Turns, tables: Tables, figures: Array, base: int) -> Bench:
    return Bench(turns, tables, figures, base, scale.floor, *scale.extremes)


class _Row(NamedTuple):
    """One state, backed up alone. Its children's figures come first on the bench, and then its own."""

    bench: Bench
    played: int
    is_ranked: bool
    figures: list[float]


@frozen(kw_only=True, eq=False, slots=False)
class TurnLayers:
    """Looks stored states up by bisection, so that only a few rows are ever read."""

    rules: Rulebook
    form: KeyForm
    plan: Plan
    layers: Sequence[Layer]
    store: Store
    _known: dict[Hashable, list[float]] = Factory(dict)
    """The figures of the states that were last asked about."""

    def answers(self) -> Answers:
        return Answers(
            evaluate=self._evaluate,
            states=sum(layer.states for layer in self.layers),
            error=self._scale.error(self._bounds),
            compiled=True,
            layers=lambda _files: self,
        )

    @property
    def may_cycle(self) -> bool:
        return bool(self._bounds.cycles)

    @cached_property
    def _scale(self) -> Scale:
        return scale_of(self.layers, self.rules.players)

    @cached_property
    def _bounds(self) -> Bounds:
        return Bounds(*map(max, zip(*(layer.bounds for layer in self.layers), strict=True)))

    @cached_property
    def _by_tier(self) -> dict[int, Layer]:
        return {layer.tier: layer for layer in self.layers}

    def _evaluate(self, position: Position) -> Evaluation | None:
        solved = self.rules.representative(position)
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        if (figures := self._figures(solved)) is None:
            return None
        # A state that play does not reach was in no layer's bounds.
        if figures[ERROR] > 2 * self._bounds.value_error * max(1, abs(figures[VALUE])):
            return None
        evaluation = self._scale.evaluation(figures, self._bounds)
        if (stage := self.rules.stage(*solved)).mover < 0:
            return evaluation
        children = list(filter(None, map(self._figures, self._children(solved, stage))))
        if len(children) < len(stage.moves):
            return None
        row = self._row(solved, stage, children)
        strategies = tuple(
            {row.played: 1} if seat == stage.mover else {} for seat in range(self.rules.players)
        )
        evaluation = evolve(evaluation, strategies=strategies, ranks=self._ranks(row, stage))
        return (
            evaluation
            if solved.state is position.state
            else renumbered(evaluation, self.rules, solved, position)
        )

    def _ranks(self, row: _Row, stage: Stage) -> Sequence[Sequence[int]]:
        """The moves that cannot be told from the best, by their second bias where that counts."""
        side, figures, floor = 1 - 2 * stage.mover, row.bench.figures, self._scale.floor
        top, error = side * row.figures[VALUE], row.figures[ERROR]
        least = top - max(2 * error, TIED * max(abs(top), floor))
        kept = side * figures[row.played, BIAS]

        def merit(place: int) -> float:
            return bias_rank(side * figures[place, BIAS], kept, SAME_BIAS, floor) if row.is_ranked else 0

        best = [place for place in range(len(stage.moves)) if side * worth_of(row.bench, place) >= least]
        return ranked({place: merit(place) for place in best}, [row.played])

    def _children(self, position: Position, stage: Stage) -> list[Position]:
        return [self.rules.representative(self.rules.play(position, move)) for move in stage.moves]

    def _figures(self, position: Position) -> list[float] | None:
        """Depth first through the rest of the turn. None if it leads to a state that was not solved."""
        known, stack = self._known, [position]
        begun: dict[Hashable, tuple[Stage, list[Position]]] = {}
        while stack:
            state = (here := stack[-1]).state
            if state in known:
                stack.pop()
            elif state in begun:
                stage, children = begun[state]
                if not (found := self._backed_up(here, stage, [known[child.state] for child in children])):
                    return None
                known[state] = found
            elif (code := self.form.codec.encode(state)) is None:
                return None
            elif self.plan.is_stored(code) and (found := self._stored(state, code)):
                known[state] = found
            elif (self.plan.is_stored(code) and begun) or len(begun) > MOST_ROWS_IN_A_TURN:
                return None
            else:
                stage = self.rules.stage(*here)
                begun[state] = stage, (children := self._children(here, stage))
                waiting = [child for child in children if child.state not in known]
                if any(child.state in begun for child in waiting) or not self._is_in_scale(here, stage):
                    return None
                stack += waiting
        return known[position.state]

    def _backed_up(
        self, position: Position, stage: Stage, children: Sequence[list[float]]
    ) -> list[float] | None:
        """None if floats cannot hold a chance, or the players are not opposed, as where play never goes."""
        try:
            row = self._row(position, stage, children)
        except (FloatingPointError, TypeError):  # a number is out of range, or a symbol
            return None
        if self._scale.total is None and children:
            totals = [gain_on(row.bench, edge, 1) + child[TOTAL] for edge, child in enumerate(children)]
            if max(totals) - min(totals) > self._scale.grain / 2:
                return None
        return row.figures

    def _is_in_scale(self, position: Position, stage: Stage) -> bool:
        """A state that play does not reach may pay what no other does, which the figures could not tell."""
        if stage.payoffs is not None:
            return stage.payoffs in self._scale.endings
        return not stage.options and all(
            each in self._scale.rewards for each in self._rewards(position, stage)
        )

    def _rewards(self, position: Position, stage: Stage) -> list[Payoffs]:
        moves = stage.moves if self.rules.reward else ()
        return [self.rules.scored_by(position.state, move, stage.mover) for move in moves]

    def _row(self, position: Position, stage: Stage, children: Sequence[list[float]]) -> _Row:
        count, rewards = len(children), self._rewards(position, stage)
        places = {reward: place for place, reward in enumerate(dict.fromkeys(rewards))}
        tables = NO_TABLES.extended(
            [stage.probabilities or ()], [stage.payoffs] if stage.payoffs else [], [*places]
        )
        turns = Turns(
            [0, 1], [stage.mover], [0], [0, count], range(count), [places[each] for each in rewards]
        )
        figures = np.array([*children, [0.0] * self._scale.columns])
        # Python indexes a memoryview far more quickly than an array.
        views: list[Any] = [each.data for each in (*tables, figures)]
        bench = bench_for(self._scale, turns, Tables(*views[:-1]), views[-1], count)
        return _Row(bench, *back_up(bench, 0, count), figures[-1].tolist())

    def _stored(self, state: Hashable, code: int) -> list[float] | None:
        tier = self.rules.tier(state) if self.rules.tier else self.plan.tier(code)
        if (layer := self._by_tier.get(tier)) is None:
            return None
        (keys,), (scores,) = layer.keys, layer.scores

        def at(row: int) -> list[int]:
            return self.plan.place(self.form.code(self.store.rows(BlockRows(keys, row, row + 1))[0].tolist()))

        wanted = self.plan.place(code)
        if (row := bisect_left(range(keys.shape[0]), wanted, key=at)) == keys.shape[0] or at(row) != wanted:
            return None
        found: list[float] = self.store.rows(BlockRows(scores, row, row + 1))[0].tolist()
        return found
