"""The moves of one solved position: their values, their ranks and the strategies over them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, Final, TypeVar

from attrs import evolve, frozen

from gamesolve.results.ranking import Prospect, rank_moves
from gamesolve.results.records import Figure, MoveValue
from gamesolve.results.scoring import PayoffKind, scoring_of
from gamesolve.results.table import Table
from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number
from gamesolve.rules.protocol import AnyMove
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE, Stage
from gamesolve.solvers.evaluation import Evaluation, Mixes, Numbers, worth

MOST_LISTED_MOVES: Final = 10_000

Result = TypeVar("Result")


@frozen(eq=False, slots=False)
class Choices:
    """Moves are known here by their place in the stage. Each part is worked out when first needed.

    This is a position of a graph, and `TreeChoices` one of a tree. Whatever follows play goes by `onward` and
    `identity`, and so need not know which it has.
    """

    table: Table
    line: Line
    evaluation: Evaluation

    @staticmethod
    def at(table: Table, line: Line) -> "Choices":
        with blaming(line.position.state, lambda: line.labels):
            table, evaluation = table.look_up(line)
        return Choices(table, line, evaluation)

    def onward(self, line: Line) -> "Choices":
        """Where a longer line leads. Its history is dropped, or a walk would take quadratic time."""
        return Choices.at(self.table, evolve(line, labels=None, weight=1))

    def identity(self, line: Line) -> Hashable:
        """The same for lines after which play goes on in the same way."""
        return line.position

    @property
    def is_settled(self) -> bool:
        """Whether the mixes are known to be best play. A search may have stopped short."""
        known = self.evaluation
        return known.value is not None or known.winner is not None or self.table.problem.settings.winner_only

    @property
    def must_mix(self) -> bool:
        """Whether no one move of the mover's mix can stand for it."""
        return self.stage.is_random

    def ask(self, question: Callable[..., Result], *arguments: object) -> Result:
        """Call into the game, and blame this position for whatever it raises."""
        with blaming(self.line.position.state, lambda: self.line.labels):
            return question(*arguments)

    @cached_property
    def stage(self) -> Stage:
        return self.ask(self.table.problem.rules.stage, *self.line.position)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return self.ask(self.table.problem.rules.stage_labels, self.line.position.state, self.stage)

    def labels_of(self, moves: Sequence[AnyMove]) -> tuple[str, ...]:
        return self.ask(self.table.problem.rules.labels, self.line.position.state, moves)

    def held(self, move: MoveValue) -> Any:
        """The move itself, as the engine holds it."""
        rules = self.table.problem.rules
        return self.stage.moves[self.labels.index(move.label)] if rules.seam else move.move

    def line_after(self, move: AnyMove, label: str) -> Line:
        return self.ask(self.line.extended, self.table.problem.rules, self.stage.mover, move, label)

    @cached_property
    def prospects(self) -> list[Prospect]:
        rules, position, prospects = self.table.problem.rules, self.line.position, []
        if self.table.problem.settings.winner_only:
            proved, unknown = self.evaluation.ranks, Evaluation(value=None)
            return [
                Prospect(self.evaluation.value if proved and place in proved[0] else None, unknown)
                for place in range(len(self.stage.moves))
            ]
        for move, label in zip(self.stage.moves, self.labels, strict=True):
            line = self.line_after(move, label)
            _, following = self.ask(self.table.look_up, line)
            discount = self.ask(rules.discount_on, position, move, line.position)
            reward = self.ask(rules.scored_by, position.state, move, self.stage.mover)
            prospects.append(
                Prospect(following.value and worth(reward, discount, following.value), following)
            )
        return prospects

    @cached_property
    def ranks(self) -> Sequence[Sequence[int]] | None:
        """The best moves, in groups from the top rank down. Unless speed counts, they are one group."""
        ranks = self._ranks_by_speed
        if not ranks or (len(ranks) == 1 and list(ranks[0]) == sorted(ranks[0])):
            return ranks
        scoring = scoring_of(self.table)
        if scoring.is_race:
            return ranks
        places = [place for rank in ranks for place in rank]
        if self.table.problem.rules.discount not in (1, None) or not scoring.has_cycle():
            return [sorted(places) if scoring.kind is PayoffKind.UTILITIES else places]
        # On a cycle, a move of equal value may put the payoff off for ever. One that is played will not.
        played = self.evaluation.strategies[self.stage.mover] if self.evaluation.strategies else {}
        top = {*ranks[0], *(place for place in places if played.get(place))}
        lower = ([place for place in rank if place not in top] for rank in ranks)
        return [[place for place in places if place in top], *filter(None, lower)]

    @cached_property
    def _ranks_by_speed(self) -> Sequence[Sequence[int]] | None:
        stage, evaluation = self.stage, self.evaluation
        if stage.mover < 0:
            return () if stage.mover == FINISHED_NODE else None
        if evaluation.ranks is not None:
            return evaluation.ranks
        return rank_moves(self.prospects, stage.mover, evaluation.plies, self.table.answers.error)

    @cached_property
    def mixes(self) -> Mixes | None:
        stage, given = self.stage, self.evaluation.strategies
        seats = range(self.table.problem.rules.players)
        if stage.mover in (CHANCE_NODE, FINISHED_NODE):
            return tuple({} for _ in seats)
        if stage.mover == SIMULTANEOUS_NODE:
            return self._joint_mixes()
        if stage.probabilities:
            mix: Mapping[int, Number] = dict(enumerate(stage.probabilities))
        elif given:
            return given
        elif self._ranks_by_speed:
            mix = {self._ranks_by_speed[0][0]: 1}
        else:
            return None
        return tuple(mix if seat == stage.mover else {} for seat in seats)

    def _joint_mixes(self) -> Mixes | None:
        given, line = self.evaluation.strategies, self.line
        if given is None and self.table.problem.rules.canonical and line.position != self.table.problem.root:
            # A representative's mixes are over its own moves, which cannot be matched seat by seat.
            given = self.table.solve_from(line).look_up(line)[1].strategies
        held = self.stage.held or {}
        return given and tuple(dict(enumerate(held[s])) if s in held else mix for s, mix in enumerate(given))

    @property
    def information_sets(self) -> tuple[int, ...] | None:
        """How many each seat has, in a tree."""
        return None

    def regret(self, equilibrium: int) -> Numbers | None:
        """What each seat's best reply would gain. A graph does not hold a fixed seat's other moves."""
        return None if self.table.policies else self.evaluation.regret

    def whole_game(self, equilibrium: int, figure: Callable[[Number], Figure]) -> dict[str, Any]:
        """The fields that an `Equilibrium` has only in a tree."""
        return {}

    def labelled(self, mixes: Mixes) -> list[dict[str, Number]]:
        """Mixes by label, in the order of the moves, without the zeros."""
        by_seat = []
        for seat, mix in enumerate(mixes):
            own = self.stage.options[seat] if self.stage.options else self.stage.moves
            places = sorted(place for place, chance in mix.items() if chance)
            labels = self.labels_of([own[place] for place in places])
            by_seat.append({label: mix[place] for label, place in zip(labels, places, strict=True)})
        return by_seat

    @cached_property
    def chances(self) -> Sequence[Any]:
        """How likely each move is to be played; None for each if that is not known."""
        stage = self.stage
        if stage.probabilities:
            return stage.probabilities
        if not stage.moves or self.mixes is None:
            return [None] * len(stage.moves)
        if stage.mover >= 0:
            return [self.mixes[stage.mover].get(place, 0) for place in range(len(stage.moves))]
        dense = [
            [mix.get(place, 0) for place in range(len(own))]
            for mix, own in zip(self.mixes, stage.options, strict=True)
        ]
        return list(map(prod, product(*dense)))
