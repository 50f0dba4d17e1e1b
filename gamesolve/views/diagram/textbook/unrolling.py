"""The part of a game's tree that a picture shows. It comes from the rules alone, and no answer shapes it."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Final

from attrs import Factory, define, frozen

from gamesolve.graph.trees.forks import Fork, Forks
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.positions import line_to, rules_of, table_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Exact
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE, Rulebook
from gamesolve.solvers.evaluation import Numbers, worth
from gamesolve.views.diagram.framing import MOST_NODES, Framing, too_many_nodes
from gamesolve.views.diagram.move_order import drawing_order

_READABLE_NODES: Final = 130
_NODES_TO_A_DEPTH: Final = 400
_READABLE_FAN: Final = 24
_SHORT_NUMBER: Final = re.compile(r"-?[\d.]{1,6}")


@define(eq=False)
class Vertex:
    """One line of play. Where all move at once, the seats choose in turn, and each part has a vertex."""

    fork: Fork
    scored: Numbers
    weight: Exact
    """The discount on whatever comes next."""
    pasts: tuple[Hashable, ...]
    """What each seat remembers having seen and done."""
    parent: "Vertex | None" = None
    place: int = 0
    """That of the move into it, in its parent's fork."""
    depth: int = 0
    """In whole moves."""
    number: int = 0
    mover: int = FINISHED_NODE
    information_set: Hashable = None
    payoffs: Numbers = ()
    """At a leaf, the totals for the line."""
    children: list["Vertex"] = Factory(list)
    hidden: int = 0
    """How many of its moves are cut off."""
    repeats: "Vertex | None" = None
    """The earlier vertex of the line that has this position."""
    number_shown: str = ""
    """Its state, where every state that is drawn is shown as a short number."""
    may_mix: bool = False
    """Whether its mover may choose at random, so far as the rules tell."""
    has_belief: bool = False
    """Whether the mover, who cannot tell it from another vertex, gives it a chance."""

    @property
    def name(self) -> str:
        return f"n{self.number}"

    @property
    def move(self) -> str:
        return self.parent.fork.labels[self.place] if self.parent else ""

    @property
    def ancestors(self) -> Iterator["Vertex"]:
        earlier = self.parent
        while earlier:
            yield earlier
            earlier = earlier.parent

    @property
    def path(self) -> list["Vertex"]:
        """The vertex that each move leads to, from the root's child down to this one."""
        return [self, *self.ancestors][-2::-1]


@frozen
class UnrolledTree:
    rules: Rulebook
    vertices: Sequence[Vertex]
    """Layer by layer, from the root."""
    is_full: bool
    """Whether it stops short for want of room, and not at the depth that was asked for."""

    @property
    def has_margin(self) -> bool:
        """Whether its dots are numbers, and each level has one mover, who is named beside it."""
        movers = {(each.depth, each.mover) for each in self.vertices if not each.payoffs}
        return bool(self.vertices[0].number_shown) and len(movers) == len(dict(movers))

    @property
    def information_sets(self) -> list[list[Vertex]]:
        """Those of which more than one member is drawn."""
        members: dict[Hashable, list[Vertex]] = {}
        for vertex in self.vertices:
            if vertex.mover >= 0:
                members.setdefault(vertex.information_set, []).append(vertex)
        return [each for each in members.values() if len(each) > 1]


Pruning = Callable[[Vertex, list[int]], list[int]]
"""Which of a vertex's moves to draw, by their places."""


def has_information_sets(solution: Solution) -> bool:
    """It can tell from the rules, where the game is not solved."""
    return solution.information_sets is not None or bool(hook(solution.rules, "observe"))


def hides_something(solution: Solution) -> bool:
    """Whether some information set has two nodes, or may have in a tree too large to draw."""
    tree = unrolled(solution, Framing(max_nodes=MOST_NODES))
    return tree.is_full or bool(tree.information_sets)


def unrolled(solution: Solution, framing: Framing, pruning: Pruning | None = None) -> UnrolledTree:
    return _Unrolling(solution, framing, pruning).result()


class _Unrolling:
    def __init__(self, solution: Solution, framing: Framing, pruning: Pruning | None) -> None:
        self._rules = table_of(solution).free_rules if has_information_sets(solution) else rules_of(solution)
        self._line, self._framing, self._pruning = line_to(solution), framing, pruning
        self._forks = Forks(self._rules, self._line.position, allow_symbols=True)
        self._vertices: list[Vertex] = []

    def result(self) -> UnrolledTree:
        """Unless a number of nodes was asked for, a layer is drawn whole or not at all."""
        framing, line, vertices = self._framing, self._line, self._vertices
        most = framing.max_nodes or (_READABLE_NODES if framing.depth is None else _NODES_TO_A_DEPTH)
        layer = [
            self._added(Vertex(self._forks.root, line.scored, line.weight, (None,) * self._rules.players))
        ]
        is_full = False
        while layer and not is_full:
            growing = [each for each in layer if 0 < each.hidden <= MOST_LISTED_MOVES]
            growing = [each for each in growing if each.depth != framing.depth]
            room = min(most, MOST_NODES) - len(vertices)
            branches: list[tuple[Vertex, int]] = []
            for vertex in growing:
                if len(branches) <= room:
                    branches += [(vertex, place) for place in self._places(vertex)]
            if is_full := len(branches) > room:
                if most > MOST_NODES:
                    raise too_many_nodes()
                del branches[room if framing.max_nodes else _READABLE_FAN * (len(vertices) == 1) :]
            layer = [self._added(self._child(vertex, place)) for vertex, place in branches]
        tree = UnrolledTree(self._rules, vertices, is_full)
        self._add_sets_and_numbers(tree)
        return tree

    def _add_sets_and_numbers(self, tree: UnrolledTree) -> None:
        rules, sets = self._rules, tree.information_sets
        for vertex in tree.vertices:
            vertex.may_mix = bool(
                self._forks.observe or vertex.fork.stage or rules.fixed_policies or rules.players > 2
            )
        for vertex in (vertex for members in sets for vertex in members):
            vertex.has_belief = bool(self._forks.observe)
        # Where more is at stake than who wins, or something is hidden, the state is a matter of bookkeeping.
        is_plain = all(
            each.mover != CHANCE_NODE and set(each.payoffs) <= {-1, 0, 1} for each in tree.vertices
        )
        if sets or self._forks.observe or rules.reward or not is_plain:
            return
        numbers = []
        for vertex in tree.vertices:
            with blaming(state := vertex.fork.position.state):
                numbers.append(rules.show(state).partition("\n")[0].strip())
            if not _SHORT_NUMBER.fullmatch(numbers[-1]):
                return
        for vertex, number in zip(tree.vertices, numbers, strict=True):
            vertex.number_shown = number

    def _places(self, vertex: Vertex) -> list[int]:
        fork = vertex.fork
        with blaming(fork.position.state, lambda: self._labels_to(vertex)):
            self._forks.open(fork)
        places = list(range(len(fork.labels)))
        if not self._forks.written:
            seat = vertex.mover if fork.stage else None
            places = drawing_order(self._rules, fork.position, fork.moves, fork.labels, seat)
        places = self._pruning(vertex, places) if self._pruning else places
        vertex.hidden = len(places)
        return places

    def _child(self, parent: Vertex, place: int) -> Vertex:
        fork, scored, pasts = parent.fork, parent.scored, list(parent.pasts)
        if fork.rewards:
            scored = worth(scored, parent.weight, fork.rewards[place])
        if parent.mover >= 0:
            pasts[parent.mover] = (parent.information_set, fork.labels[place])
        weight = parent.weight * fork.discount_on(place)
        child = Vertex(fork.following[place], scored, weight, tuple(pasts), parent, place)
        child.depth = parent.depth + fork.ends_move
        parent.children.append(child)
        parent.hidden -= 1
        return child

    def _added(self, vertex: Vertex) -> Vertex:
        """Find out who moves, without yet asking where the moves lead."""
        fork, vertex.number = vertex.fork, len(self._vertices)
        self._vertices.append(vertex)
        with blaming(fork.position.state, lambda: self._labels_to(vertex)):
            stage = fork.stage or self._forks.stage_at(fork.position)
            vertex.mover = len(fork.chosen) if stage.mover == SIMULTANEOUS_NODE else stage.mover
            if vertex.mover >= 0:
                vertex.information_set = self._information_set(vertex)
        if stage.payoffs is not None:
            vertex.payoffs = worth(vertex.scored, vertex.weight, stage.payoffs)
            return vertex
        if not self._forks.observe:
            vertex.repeats = next((each for each in vertex.ancestors if each.fork is fork), None)
        if not vertex.repeats:
            vertex.hidden = len(stage.options[vertex.mover] if stage.options else stage.moves)
        return vertex

    def _information_set(self, vertex: Vertex) -> Hashable:
        """Without `observe`, a seat knows all but the other parts of the joint move that is being made."""
        seat = vertex.mover
        if not self._forks.observe:
            return seat, next(each for each in (vertex, *vertex.ancestors) if not each.fork.chosen)
        seen = self._forks.observe(vertex.fork.position.state, seat)
        self._forks.rules.check_hashable(seen, "result of `observe`")
        return (seat, seen) if self._forks.written else (seat, vertex.pasts[seat], seen)

    def _labels_to(self, vertex: Vertex) -> list[str] | None:
        if self._line.labels is None:
            return None
        labels = list(self._line.labels)
        for step in vertex.path:
            assert step.parent
            labels.append(f"{labels.pop()},{step.move}" if step.parent.fork.chosen else step.move)
        return labels
