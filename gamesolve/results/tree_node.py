"""What a position has only in a solved tree: its node, and the information sets of those who choose there.

Where a seat chooses, every figure is the same at all the nodes that it cannot tell apart.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from attrs import evolve, frozen

from gamesolve.collector import collector_paused
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.results.decisions import Decision
from gamesolve.results.ranking import Prospect
from gamesolve.results.records import Behaviour, Equilibrium, Figure
from gamesolve.results.table import Table
from gamesolve.rules.lines import Line
from gamesolve.solvers.answers import refuse_state
from gamesolve.solvers.evaluation import Evaluation, Mixes, Numbers
from gamesolve.solvers.trees.equilibria import SolvedTree
from gamesolve.solvers.trees.outlook import Future, Outlook
from gamesolve.solvers.trees.rationals import Rational, fraction


@frozen(eq=False, slots=False)
class TreeNode:
    """Equilibria are counted from 0. Play follows the first."""

    solved: SolvedTree
    number: int
    _table: Table
    _line: Line

    @staticmethod
    def after(solved: SolvedTree, table: Table, line: Line) -> "TreeNode":
        """Only a line of play from the start says what each seat has seen."""
        if line.labels is None:
            refuse_state(line.position)
        return TreeNode(solved, solved.tree.node_after(line.labels), table, line)

    @property
    def tree(self) -> Tree:
        return self.solved.tree

    @property
    def follows_unseen_moves(self) -> bool:
        """Whether some seat may not know how play came here."""
        return bool(self.number) and not self.tree.hides_nothing

    @cached_property
    def steps(self) -> list[tuple[int, int]]:
        """Each node on the way here, with the place of its move. Other lines of play may come here too."""
        tree, node, steps = self.tree, 0, []
        for label in self._line.labels or ():
            parts, node = next(
                each for each in tree.whole_moves(node) if tree.labels_along(each[0]) == [label]
            )
            steps += parts
        return steps

    @cached_property
    def choosing(self) -> dict[int, Decision]:
        """By seat: the decision of the seat that chooses here, or of every seat where all move at once."""
        return {own.seat: self.decision(own) for own in self._sets}

    def decision(self, own: InformationSet, equilibrium: int = 0) -> Decision:
        """At any set of the tree."""
        return Decision(self.solved, own, equilibrium, self.figures)

    def figures(self, numbers: Iterable[Rational]) -> list[Figure]:
        """The solver's numbers, as exact as the solution is."""
        return [self._table.figure(fraction(each)) for each in numbers]

    @collector_paused()
    def behaviour(self, equilibrium: int) -> Behaviour:
        return tuple(
            tuple(
                self.decision(own, equilibrium).local_strategy(name)
                for own, name in zip(sets, names, strict=True)
            )
            for sets, names in zip(self.tree.sets, self.solved.names, strict=True)
        )

    def in_full(self, found: Equilibrium, equilibrium: int) -> Equilibrium:
        """An equilibrium at this node, with what holds of it in the whole game."""
        return evolve(
            found,
            behaviour=self.behaviour(equilibrium),
            regret=tuple(self.figures(self.solved.equilibria[equilibrium].regret)),
            subgame_perfect=self.solved.equilibria[equilibrium].subgame_perfect,
            perfect_bayesian=self.solved.outlooks[equilibrium].is_perfect_bayesian,
        )

    def evaluation(self) -> Evaluation:
        """Values are what is still to come, as in any `Evaluation`."""
        solved, tree, sets = self.solved, self.tree, self._sets
        if not tree.children[self.number]:
            return Evaluation.sure(tree.forks[self.number].payoffs, 0)
        known = Evaluation(value=None, equilibria_complete=solved.complete, endless_probability=0)
        if solved.complete is not None:
            equilibria = tuple(
                (
                    self._mixes(outlook),
                    self._value(outlook) if self.number else tuple(map(fraction, each.value)),
                )
                for each, outlook in zip(solved.equilibria, solved.outlooks, strict=True)
            )
            known = evolve(known, equilibria=equilibria)
        if not solved.has_value:
            return known
        outlook = solved.outlooks[0]
        known = evolve(known, value=self._value(outlook), strategies=self._mixes(outlook))
        if len(sets) > 1 and len(sets[0].members) > 1:
            return known
        future = outlook.expected(sets[0]) if sets else outlook.future(self.number)
        *standings, tie, length = map(fraction, future.means[tree.players :])
        if future.stuck:
            finishes = 1 - fraction(future.stuck)
            value = known.value if finishes else None
            return evolve(known, value=value, expected_moves=length, finish_probability=finishes)
        known = evolve(known, plies=future.plies, certain=future.certain, expected_moves=length)
        if tree.rules.reward:
            return known
        wins = tuple(standings[: tree.players])
        return evolve(
            known,
            winner=wins.index(1) if 1 in wins else None,
            win_probability=wins,
            loss_probability=tuple(standings[tree.players :]),
            tie_probability=tie,
        )

    def prospect(self, label: str) -> Prospect:
        """A joint move has no value, as no seat could know what it leads to."""
        fork = self.tree.forks[self.number]
        if fork.stage or not self.solved.has_value:
            return Prospect(None, Evaluation(value=None))
        outlook, place = self.solved.outlooks[0], fork.labels.index(label)
        if self._sets:
            future = outlook.expected(self._sets[0], place)
            value = self._still_to_come(future)
        else:
            future = outlook.future_of_move(self.number, place)
            value = tuple(map(fraction, future.means[: self.tree.players]))
        plies, finishes = None if future.plies is None else future.plies - 1, 1 - fraction(future.stuck)
        return Prospect(
            value if finishes else None, Evaluation(value=None, plies=plies, finish_probability=finishes)
        )

    def ranks(self, prospects: Sequence[Prospect], mover: int) -> Sequence[Sequence[int]] | None:
        """All the moves that the mover expects most from are equally best."""
        if not self.solved.has_value:
            return None
        likeliest = max(each.following.finish_probability or 0 for each in prospects)
        worths = {
            place: each.value[mover]
            for place, each in enumerate(prospects)
            if each.value and each.following.finish_probability == likeliest
        }
        if not worths:
            return ()
        # Strategies in floats are less accurate than the value that they guarantee.
        slack = (self.solved.error or 0) ** 0.5
        least = max(worths.values()) - Fraction(slack)
        return [[place for place, worth in worths.items() if worth >= least]]

    @cached_property
    def _sets(self) -> list[InformationSet]:
        return self.tree.choosing_at(self.number)

    def _value(self, outlook: Outlook) -> Numbers:
        """Where all move at once, each seat's entry is what that seat expects."""
        if not self._sets:
            return tuple(map(fraction, outlook.future(self.number).means[: self.tree.players]))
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
        """By place among this state's own moves, whose order need not be the set's."""
        rules, position = self.tree.rules, self._line.position
        mixes: list[dict[int, Fraction]] = [{} for _ in self.tree.sets]
        for own in self._sets:
            stage = rules.stage(*position)
            labels = rules.labels(position.state, stage.options[own.seat] if stage.options else stage.moves)
            by_label = dict(zip(own.labels, outlook.behaviours[own.seat][own.span], strict=True))
            mixes[own.seat] = {place: fraction(by_label[label]) for place, label in enumerate(labels)}
        return tuple(mixes)
