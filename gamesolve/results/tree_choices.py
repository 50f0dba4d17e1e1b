"""The moves of one position in a solved tree, as the seat that must choose there sees them."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from attrs import frozen

from gamesolve.graph.trees.names import given_name, node_names
from gamesolve.graph.trees.tree import InformationSet
from gamesolve.results.choices import Choices
from gamesolve.results.local_strategy import Behaviour, LocalStrategy
from gamesolve.results.ranking import Prospect
from gamesolve.results.records import Figure, Strategies
from gamesolve.results.table import Table
from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE, Stage
from gamesolve.solvers.answers import refuse_state
from gamesolve.solvers.evaluation import Evaluation, Mixes, Numbers
from gamesolve.solvers.trees.equilibria import SolvedTree
from gamesolve.solvers.trees.outlook import Future, Outlook
from gamesolve.solvers.trees.rationals import fraction


def best_mix(table: Table, own: InformationSet) -> Strategies | None:
    """The policy `best`: for each seat, the chance of each move at a set. None if there is no value."""
    solved = table.answers.tree
    assert solved
    chances = map(fraction, solved.equilibria[0].behaviours[own.seat][own.span])
    mix = dict(zip(own.labels, chances, strict=True))
    return (
        tuple(mix if seat == own.seat else {} for seat in range(solved.tree.players))
        if solved.has_value
        else None
    )


@frozen(eq=False, slots=False)
class TreeChoices(Choices):
    """Where a seat chooses, every figure is the same at all the nodes that it cannot tell apart."""

    solved: SolvedTree
    node: int

    @staticmethod
    def at(table: Table, line: Line) -> "TreeChoices":
        """Only a line of play from the start says what each seat has seen."""
        solved = table.answers.tree
        assert solved
        with blaming(line.position.state, lambda: line.labels):
            if line.labels is None:
                refuse_state(line.position)
            node = solved.tree.node_after(line.labels or ())
            return TreeChoices(table, line, _Place(solved, line, node).evaluation(), solved, node)

    def onward(self, line: Line) -> "TreeChoices":
        """Where a longer line leads."""
        return TreeChoices.at(self.table, line)

    def identity(self, line: Line) -> Hashable:
        """What the seats remember tells any two lines apart."""
        return line.labels

    @property
    def is_settled(self) -> bool:
        """A tree is solved whole."""
        return True

    @property
    def must_mix(self) -> bool:
        """A mix may be what keeps something hidden."""
        return True

    @cached_property
    def stage(self) -> Stage:
        """Every legal move, for a fixed seat too."""
        return self.ask(self.table.free_rules.stage, *self.line.position)

    @cached_property
    def prospects(self) -> list[Prospect]:
        """A joint move has no value, as no seat could know what it leads to."""
        place, unknown = _Place(self.solved, self.line, self.node), Evaluation(value=None)
        if not self.solved.has_value or self.stage.mover == SIMULTANEOUS_NODE:
            return [Prospect(None, unknown) for _ in self.labels]
        return list(map(place.prospect, self.labels))

    @cached_property
    def ranks(self) -> Sequence[Sequence[int]] | None:
        """All the moves that the mover expects most from are equally best."""
        mover = self.stage.mover
        if mover < 0 or not self.solved.has_value:
            return () if mover == FINISHED_NODE else None
        likeliest = max(each.following.finish_probability or 0 for each in self.prospects)
        worths = {
            place: each.value[mover]
            for place, each in enumerate(self.prospects)
            if each.value and each.following.finish_probability == likeliest
        }
        if not worths:
            return ()
        # Strategies in floats are less accurate than the value that they guarantee.
        slack = (self.solved.error or 0) ** 0.5
        least = max(worths.values()) - Fraction(slack)
        return [[place for place, worth in worths.items() if worth >= least]]

    @cached_property
    def mixes(self) -> Mixes | None:
        """Those of the whole game's solution, at the sets that the seats are in."""
        if self.stage.mover in (CHANCE_NODE, FINISHED_NODE):
            return tuple({} for _ in self.solved.tree.sets)
        return self.evaluation.strategies

    @property
    def information_sets(self) -> tuple[int, ...]:
        """How many each seat has."""
        return tuple(map(len, self.solved.tree.sets))

    def regret(self, equilibrium: int) -> Numbers:
        """What each seat's best reply would gain over one of the equilibria."""
        return tuple(map(fraction, self.solved.equilibria[equilibrium].regret))

    def whole_game(self, equilibrium: int, figure: Callable[[Number], Figure]) -> dict[str, Any]:
        """The fields that an `Equilibrium` has only in a tree."""
        outlook = self.solved.outlooks[equilibrium]
        return {
            "behaviour": self._behaviour(equilibrium, figure),
            "regret": tuple(map(figure, self.regret(equilibrium))),
            "subgame_perfect": self.solved.equilibria[equilibrium].subgame_perfect,
            "perfect_bayesian": None if self.solved.complete is None else outlook.is_perfect_bayesian,
        }

    def _behaviour(self, number: int, figure: Callable[[Number], Figure]) -> Behaviour:
        tree, names, chances = self.solved.tree, self.solved.names, self.solved.equilibria[number].behaviours
        belief = self.solved.outlooks[number].belief
        return tuple(
            tuple(
                LocalStrategy(
                    number=own.number,
                    name=given_name(tree, own) or name,
                    moves=own.labels,
                    probabilities=tuple([figure(fraction(each)) for each in chances[seat][own.span]]),
                    nodes=node_names(tree, own),
                    beliefs=tuple([figure(fraction(each)) for each in belief(own) or ()]) or None,
                )
                for own, name in zip(sets, names[seat], strict=True)
            )
            for seat, sets in enumerate(tree.sets)
        )


class _Place:
    """A node, and the line of play to it. Values are what is still to come, as in any `Evaluation`."""

    def __init__(self, solved: SolvedTree, line: Line, node: int) -> None:
        self._solved, self._tree, self._line, self._node = solved, solved.tree, line, node
        self._sets = self._tree.choosing_at(node)

    def evaluation(self) -> Evaluation:
        solved, tree = self._solved, self._tree
        if not tree.children[self._node]:
            return Evaluation.sure(tree.forks[self._node].payoffs, 0)
        more: dict[str, Any] = {"equilibria_complete": solved.complete, "endless_probability": 0}
        if solved.complete is not None:
            more["equilibria"] = tuple(
                (
                    self._mixes(outlook),
                    self._value(outlook) if self._node else tuple(map(fraction, each.value)),
                )
                for each, outlook in zip(solved.equilibria, solved.outlooks, strict=True)
            )
        if not solved.has_value:
            return Evaluation(value=None, **more)
        outlook = solved.outlooks[0]
        more |= {"value": self._value(outlook), "strategies": self._mixes(outlook)}
        if len(self._sets) > 1 and len(self._sets[0].members) > 1:
            return Evaluation(**more)
        future = outlook.expected(self._sets[0]) if self._sets else outlook.future(self._node)
        *standings, tie, length = map(fraction, future.means[tree.players :])
        if future.stuck:
            more["finish_probability"] = 1 - fraction(future.stuck)
            more["value"] = None if future.stuck == 1 else more["value"]
            return Evaluation(expected_moves=length, **more)
        if tree.rules.reward:
            return Evaluation(plies=future.plies, certain=future.certain, expected_moves=length, **more)
        wins = tuple(standings[: tree.players])
        return Evaluation(
            plies=future.plies,
            certain=future.certain,
            winner=wins.index(1) if 1 in wins else None,
            win_probability=wins,
            loss_probability=tuple(standings[tree.players :]),
            tie_probability=tie,
            expected_moves=length,
            **more,
        )

    def prospect(self, label: str) -> Prospect:
        outlook, place = self._solved.outlooks[0], self._tree.forks[self._node].labels.index(label)
        if self._sets:
            future = outlook.expected(self._sets[0], place)
            value = self._still_to_come(future)
        else:
            future = outlook.future_of_move(self._node, place)
            value = tuple(map(fraction, future.means[: self._tree.players]))
        plies, finishes = None if future.plies is None else future.plies - 1, 1 - fraction(future.stuck)
        return Prospect(
            value if finishes else None, Evaluation(value=None, plies=plies, finish_probability=finishes)
        )

    def _value(self, outlook: Outlook) -> Numbers:
        """Where all move at once, each seat's entry is what that seat expects."""
        if not self._sets:
            return tuple(map(fraction, outlook.future(self._node).means[: self._tree.players]))
        views = [self._still_to_come(outlook.expected(own)) for own in self._sets]
        return views[0] if len(views) == 1 else tuple(view[seat] for seat, view in enumerate(views))

    def _still_to_come(self, future: Future) -> Numbers:
        """What makes up the expected total. The true score so far cancels, as a seat may not know it."""
        line = self._line
        return tuple(
            (fraction(total) - so_far) / line.weight
            for so_far, total in zip(line.scored, future.means, strict=False)
        )

    def _mixes(self, outlook: Outlook) -> Mixes:
        mixes: list[dict[int, Fraction]] = [{} for _ in self._tree.sets]
        for own in self._sets:
            by_label = dict(zip(own.labels, outlook.behaviours[own.seat][own.span], strict=True))
            mixes[own.seat] = {
                place: fraction(by_label[label]) for place, label in enumerate(self._labels(own))
            }
        return tuple(mixes)

    def _labels(self, own: InformationSet) -> Sequence[str]:
        """In the order of this state's own moves, which need not be the set's."""
        rules, position = self._tree.rules, self._line.position
        stage = rules.stage(*position)
        return rules.labels(position.state, stage.options[own.seat] if stage.options else stage.moves)
