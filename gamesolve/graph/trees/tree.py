"""A game's tree and its information sets."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, reduce
from operator import mul

from attrs import Factory, define

from gamesolve.graph.trees.forks import Fork
from gamesolve.rules.numbers import Exact
from gamesolve.rules.rulebook import Rulebook


@define(eq=False)
class InformationSet:
    """The nodes that a seat cannot tell apart when it chooses."""

    seat: int
    number: int
    """A written tree's own; else from 1, as met."""
    seen: Hashable
    labels: tuple[str, ...]
    parent: int
    """The seat's own sequence of moves that leads here."""
    first: int
    """The sequence that its first move makes. Those of its other moves follow."""
    members: list[int]

    @property
    def span(self) -> slice:
        """The sequences of its moves."""
        return slice(self.first, self.first + len(self.labels))


@define(eq=False, slots=False)
class Tree:
    """Nodes are numbered in preorder from 0, the root, and each seat's sequences from 0, the empty one.

    Lines of play that differ only in what chance did, and reach one state with every seat remembering the
    same, share a node. So a node may have several parents, and `order` is the one to visit them in.
    """

    rules: Rulebook
    sets: list[list[InformationSet]]
    """For each seat, as met. A set comes after those that lead to it."""
    sequence_counts: list[int]
    forks: list[Fork] = Factory(list)
    children: list[Sequence[int]] = Factory(list)
    """In the order of the fork's labels, which is the same throughout an information set."""
    set_at: list[InformationSet | None] = Factory(list)
    sequences: list[tuple[int, ...]] = Factory(list)
    """Each seat's sequence of moves so far."""
    parents: list[int] = Factory(list)
    """The first parent of each node; -1 for the root."""
    places: list[int] = Factory(list)
    """Which of that parent's branches is the first to lead to it."""
    other_steps: dict[int, list[tuple[int, int]]] = Factory(dict)
    """For a node that is shared, the parent and place of each further branch that leads to it."""
    order: list[int] = Factory(list)
    """The nodes that are not leaves, each before its children."""
    last_below: dict[int, int] = Factory(dict)
    """For each of those, the last node that was first met below it."""
    states: int = 0
    forgetting: tuple[int, int] | None = None
    """In a written tree without perfect recall, two nodes of one set that its seat's own past tells apart."""

    def __len__(self) -> int:
        return len(self.forks)

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self.sets)

    def steps_into(self, node: int) -> list[tuple[int, int]]:
        """The parent and place of every branch that leads to a node other than the root."""
        return [(self.parents[node], self.places[node]), *self.other_steps.get(node, ())]

    def steps_to(self, node: int) -> list[tuple[int, int]]:
        """The first line of play into a node: each node on it, and the place of the move made there."""
        steps = []
        while node:
            steps.append((self.parents[node], self.places[node]))
            node = self.parents[node]
        return steps[::-1]

    def labels_to(self, node: int) -> list[str]:
        """The whole moves on that line."""
        return self.labels_along(self.steps_to(node))

    def labels_along(self, steps: Iterable[tuple[int, int]]) -> list[str]:
        """The labels of some steps, with the parts of a joint move joined by commas."""
        labels, parts = [], []
        for node, place in steps:
            parts.append(self.forks[node].labels[place])
            if self.forks[node].ends_move:
                labels.append(",".join(parts))
                parts = []
        return labels

    def node_after(self, labels: Iterable[str]) -> int:
        """Where some whole moves lead from the root."""
        return reduce(self.after, labels, 0)

    def whole_moves(self, node: int) -> list[tuple[list[tuple[int, int]], int]]:
        """Each move at a node, as the steps that make it up, with the node that it leads to."""
        moves = [([(node, place)], child) for place, child in enumerate(self.children[node])]
        while moves and not self.forks[moves[0][0][-1][0]].ends_move:
            moves = [
                ([*steps, (part, place)], child)
                for steps, part in moves
                for place, child in enumerate(self.children[part])
            ]
        return moves

    def after(self, node: int, label: str) -> int:
        """Where a whole move leads."""
        waiting = [(node, label)]
        while waiting:
            node, rest = waiting.pop()
            fork = self.forks[node]
            if fork.ends_move and rest in fork.labels:
                return self.children[node][fork.labels.index(rest)]
            for own, child in zip(fork.labels, () if fork.ends_move else self.children[node], strict=False):
                if rest.startswith(own + ","):
                    waiting.append((child, rest[len(own) + 1 :]))
        raise KeyError(label)

    def choosing_at(self, node: int) -> list[InformationSet]:
        """The set of the seat that chooses at a node, or of every seat where all move at once."""
        found = []
        while own := self.set_at[node]:
            found.append(own)
            if self.forks[node].ends_move:
                break
            node = self.children[node][0]
        return found

    @cached_property
    def ranks(self) -> dict[int, int]:
        """Each node's place in `order`."""
        return {node: rank for rank, node in enumerate(self.order)}

    @cached_property
    def subgame_roots(self) -> set[int]:
        """The nodes below which nothing shares an information set, or a child, with a node elsewhere."""
        # For each node, the first and the last of those that it or one below it is tied to.
        roots, lows, highs = set(), list(range(len(self))), list(range(len(self)))
        for node in reversed(self.order):
            own, children = self.set_at[node], self.children[node]
            low = min(own.members[0] if own else node, *map(lows.__getitem__, children))
            high = max(own.members[-1] if own else node, *map(highs.__getitem__, children))
            if low >= node and high <= self.last_below[node]:
                roots.add(node)
            for parent, _ in self.steps_into(node) if node in self.other_steps else ():
                low, high = min(low, parent), max(high, parent)
            lows[node], highs[node] = low, high
        return roots

    @cached_property
    def is_paid_alike(self) -> bool:
        """Whether several play, and each is always paid what the others are."""
        vectors = (vector for fork in self.forks for vector in (fork.payoffs, *fork.rewards))
        return self.players > 1 and all(each == vector[0] for vector in vectors for each in vector)

    @cached_property
    def hides_nothing(self) -> bool:
        """Whether every seat always knows the whole history when it chooses."""
        return all(len(own.members) == 1 for sets in self.sets for own in sets)

    @cached_property
    def is_opposed(self) -> bool:
        """Whether two play, and every line of play pays them the same total."""
        if self.players != 2:
            return False
        totals: dict[int, Exact] = {}
        for node in reversed(self.order):
            fork = self.forks[node]
            later = [totals[c] if c in totals else sum(self.forks[c].payoffs) for c in self.children[node]]
            if fork.discounts:
                later = list(map(mul, fork.discounts, later))
            if fork.rewards:
                later = [sum(now) + each for now, each in zip(fork.rewards, later, strict=True)]
            if later.count(later[0]) < len(later):
                return False
            totals[node] = later[0]
        return True
