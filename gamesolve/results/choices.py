"""The moves of one solved position: their values, their ranks and the strategies over them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, Final, TypeVar

from attrs import evolve, field, frozen

from gamesolve.results.ranking import Prospect, rank_moves
from gamesolve.results.records import Figures, MoveValue, Strategies
from gamesolve.results.scoring import PayoffKind, scoring_of
from gamesolve.results.table import Table
from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number
from gamesolve.rules.protocol import AnyMove
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE, Stage
from gamesolve.solvers.evaluation import Evaluation, Mixes, Numbers, worth

if TYPE_CHECKING:
    # Not at run time: it loads FLINT, which a game with no tree should not wait for.
    from gamesolve.results.tree_node import TreeNode

MOST_LISTED_MOVES: Final = 10_000

Result = TypeVar("Result")


@frozen(eq=False, slots=False)
class Choices:
    """A position of a graph or of a tree. Moves are known here by their place in the stage.

    Each part is worked out when first needed. Whatever follows play goes by `onward` and `identity`.
    """

    table: Table
    line: Line
    evaluation: Evaluation
    tree_node: "TreeNode | None" = field(default=None, kw_only=True)

    @staticmethod
    def at(table: Table, line: Line) -> "Choices":
        with blaming(line.position.state, lambda: line.labels):
            if table.answers.tree is None:
                table, evaluation = table.look_up(line)
                return Choices(table, line, evaluation)
            from gamesolve.results.tree_node import TreeNode

            node = TreeNode.after(table.answers.tree, table, line)
            return Choices(table, line, node.evaluation(), tree_node=node)

    def onward(self, line: Line) -> "Choices":
        """Where a longer line leads. A graph's history is dropped, or a walk would take quadratic time."""
        return Choices.at(self.table, line if self.tree_node else evolve(line, labels=None, weight=1))

    def identity(self, line: Line) -> Hashable:
        """The same for lines after which play goes on in the same way. In a tree, no two are such."""
        return line.labels if self.tree_node else line.position

    def ask(self, question: Callable[..., Result], *arguments: object) -> Result:
        """Call into the game, and blame this position for whatever it raises."""
        with blaming(self.line.position.state, lambda: self.line.labels):
            return question(*arguments)

    def in_all(self, future: Numbers | None) -> Figures | None:
        """Payoffs that are still to come, with what was scored on the way here."""
        return self.table.figures(future and worth(self.line.scored, self.line.weight, future))

    @cached_property
    def grundy(self) -> int | None:
        known, look_up = self.evaluation.grundy, self.table.answers.grundy
        return look_up(self.line.position) if known is None and look_up else known

    @cached_property
    def stage(self) -> Stage:
        """In a graph a fixed seat has only the moves that it plays. In a tree it has them all."""
        rules = self.table.free_rules if self.tree_node else self.table.problem.rules
        return self.ask(rules.stage, *self.line.position)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return self.ask(self.table.problem.rules.stage_labels, self.line.position.state, self.stage)

    def labels_of(self, moves: Sequence[AnyMove]) -> tuple[str, ...]:
        return self.ask(self.table.problem.rules.labels, self.line.position.state, moves)

    def held(self, move: MoveValue) -> AnyMove:
        """The move itself, as the engine holds it."""
        rules = self.table.problem.rules
        held: AnyMove = self.stage.moves[self.labels.index(move.label)] if rules.seam else move.move
        return held

    def line_after(self, move: AnyMove, label: str) -> Line:
        return self.ask(self.line.extended, self.table.problem.rules, self.stage.mover, move, label)

    @cached_property
    def prospects(self) -> list[Prospect]:
        if self.tree_node:
            return list(map(self.tree_node.prospect, self.labels))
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
        if self.tree_node:
            return self.tree_node.ranks(self.prospects, stage.mover)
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
            return given if self.tree_node else self._joint_mixes()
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

    def strategies(self, mixes: Mixes) -> Strategies:
        """Mixes by label, in the order of the moves, without the zeros."""
        by_seat = []
        for seat, mix in enumerate(mixes):
            own = self.stage.options[seat] if self.stage.options else self.stage.moves
            places = sorted(place for place, chance in mix.items() if chance)
            labels = self.labels_of([own[place] for place in places])
            by_seat.append(
                {label: self.table.figure(mix[at]) for label, at in zip(labels, places, strict=True)}
            )
        return tuple(by_seat)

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
