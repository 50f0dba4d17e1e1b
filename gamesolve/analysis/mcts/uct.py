"""The search itself, written once: Kocsis and Szepesvári's UCT, with the proofs of Winands's MCTS-Solver.

A rollout walks from the root, by the tree as far as that goes, adds one node, and plays on at random. Each
chooser goes by its own total, so there may be any number of seats. The tree holds no states: it is a `Walk`
that knows the rules. All that is in hand is kept in arrays, so the loop can stop before any move and go on.
"""

from array import array
from collections.abc import MutableSequence
from math import inf, log, sqrt
from typing import Final, NamedTuple, Protocol, TypeAlias

from gamesolve.arrays import Ints, filled
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE

Floats: TypeAlias = MutableSequence[float]

NEEDS_PYTHON: Final = -9
LONGEST_ROLLOUT: Final = 2000

DONE, NODES, DEPTH, LENGTH, RANDOM = range(5)
"""The places in `SearchTree.run`. A rollout is still in the tree while its depth there is its length."""

_EXPLORATION: Final = 0.6
"""In units of the spread of a seat's totals."""
_NEGLIGIBLE_WEIGHT: Final = 1e-4
# Lehmer's generator, whose products fit 64 bits, and so are the same in Python and in machine code.
_MODULUS, _MULTIPLIER = 2**31 - 1, 48271


class Walk(Protocol):
    """One position at a time, from the root on."""

    def look(self) -> tuple[int, int]:
        """Who moves at the position in hand, or else `NEEDS_PYTHON`; and how many moves there are."""

    def chance_place(self, drawn: float) -> int:
        """The move that chance plays for a number from 0 up to 1."""

    def step(self, place: int, totals: Floats, weight: float) -> float:
        """Play a move and add what it scores. Gives its discount."""

    def add_ending(self, totals: Floats, weight: float) -> None: ...
    def restart(self) -> None: ...


class SearchTree(NamedTuple):
    """Node 0 is the root, so as a child or a sibling 0 means none.

    A row of totals has one for each seat, counted from the root, and then 1 for a failure in a game of costs.
    """

    players: int
    top: float
    """A total that no other can beat."""
    must_finish: int
    places: Ints
    """The place of the move that leads to each node."""
    first_child: Ints
    next_sibling: Ints
    movers: Ints
    untried: Ints
    visits: Ints
    proved: Ints
    means: Floats
    """A row of totals for each node. That of a proved node is what best play comes to."""
    logs: Floats
    lows: Floats
    highs: Floats
    path: Ints
    totals: Floats
    weight: Floats
    run: Ints


def new_tree(players: int, top: float, must_finish: bool, logs: Floats, seed: int) -> SearchTree:
    """With room for the rollouts that `logs` is for."""
    nodes, columns = len(logs) + 1, players + 1
    run = filled("q", 5)
    run[NODES], run[RANDOM] = 1, 1 + seed % (_MODULUS - 1)
    by_node = ("places", "first_child", "next_sibling", "movers", "untried", "visits", "proved")
    return SearchTree(
        players=players,
        top=top,
        must_finish=int(must_finish),
        **{name: filled("i", nodes) for name in by_node},
        means=filled("d", nodes * columns),
        logs=logs,
        lows=array("d", [inf] * columns),
        highs=array("d", [-inf] * columns),
        path=filled("i", LONGEST_ROLLOUT + 1),
        totals=filled("d", columns),
        weight=filled("d", 1, 1),
        run=run,
    )


def logarithms(rollouts: int) -> Floats:
    """Worked out once and in Python, as machine code might round one differently."""
    return array("d", [0, *map(log, range(1, rollouts + 1))])


def best_place(tree: SearchTree) -> int:
    """The move that was tried most, unless one that is proved does at least as well."""
    children, child = [], tree.first_child[0]
    while child:
        children.append(child)
        child = tree.next_sibling[child]

    def merit(node: int) -> tuple[float, int]:
        return _worth(tree, node, tree.movers[0]), tree.visits[node]

    finalists = [child for child in children if tree.proved[child]]
    if unproved := [child for child in children if not tree.proved[child]]:
        finalists.append(max(unproved, key=lambda child: merit(child)[::-1]))
    return int(tree.places[max(finalists, key=merit)])


def advance(walk: Walk, tree: SearchTree, until: int) -> bool:
    """Go on until so many rollouts are done, or the root is proved. False if the walk needs Python first."""
    run, columns = tree.run, tree.players + 1
    while run[DONE] < until and not tree.proved[0]:
        node, is_in_tree = tree.path[run[DEPTH]], run[DEPTH] == run[LENGTH]
        if is_in_tree and tree.proved[node]:
            for column in range(columns):
                tree.totals[column] = tree.means[node * columns + column]
            _back_up(walk, tree)
            continue
        mover, moves = walk.look()
        if mover == NEEDS_PYTHON:
            return False
        if mover == FINISHED_NODE:
            walk.add_ending(tree.totals, tree.weight[0])
            if is_in_tree:
                tree.proved[node] = 1
            _back_up(walk, tree)
        elif run[LENGTH] == LONGEST_ROLLOUT or tree.weight[0] < _NEGLIGIBLE_WEIGHT:
            tree.totals[tree.players] = tree.must_finish if run[LENGTH] == LONGEST_ROLLOUT else 0
            _back_up(walk, tree)
        else:
            run[RANDOM] = run[RANDOM] * _MULTIPLIER % _MODULUS
            place = (
                walk.chance_place(run[RANDOM] / _MODULUS)
                if mover == CHANCE_NODE
                else run[RANDOM] * moves >> 31
            )
            if is_in_tree and (node == 0 or tree.visits[node] > 0):
                run[DEPTH] += 1
                tree.path[run[DEPTH]] = child = _child(tree, node, mover, moves, place)
                place = tree.places[child]
            run[LENGTH] += 1
            tree.weight[0] *= walk.step(place, tree.totals, tree.weight[0])
    return True


def _child(tree: SearchTree, node: int, mover: int, moves: int, drawn: int) -> int:
    """Chance plays the move that was drawn. A seat begins with that one, and tries each before any again."""
    child = tree.first_child[node]
    if not child:
        tree.movers[node], tree.untried[node] = mover, moves
    if mover == CHANCE_NODE:
        while child and tree.places[child] != drawn:
            child = tree.next_sibling[child]
        if child:
            return int(child)
    elif not tree.untried[node]:
        return _most_promising(tree, node)
    elif child:
        drawn = (tree.places[child] + 1) % moves
    new = tree.run[NODES]
    tree.run[NODES] += 1
    tree.untried[node] -= 1
    tree.places[new], tree.next_sibling[new] = drawn, tree.first_child[node]
    tree.first_child[node] = new
    return int(new)


def _most_promising(tree: SearchTree, node: int) -> int:
    """By the upper confidence bound UCB1. There is no doubt about a child that is proved."""
    seat, child, best, most = tree.movers[node], tree.first_child[node], 0, -inf
    spread = tree.highs[seat] - tree.lows[seat] + tree.highs[tree.players] * _penalty(tree, seat)
    reach = _EXPLORATION * (spread if spread > 0 else 1.0) * sqrt(tree.logs[tree.visits[node]])
    while child:
        bound = _worth(tree, child, seat) + (0.0 if tree.proved[child] else reach / sqrt(tree.visits[child]))
        # Nothing needs the root's own mean, so there a rollout would be wasted on a proved child.
        if (bound > most or not best) and (node > 0 or not tree.proved[child]):
            best, most = child, bound
        child = tree.next_sibling[child]
    return best


def _worth(tree: SearchTree, node: int, seat: int) -> float:
    row = node * (tree.players + 1)
    return float(tree.means[row + seat] - tree.means[row + tree.players] * _penalty(tree, seat))


def _penalty(tree: SearchTree, seat: int) -> float:
    """Enough to make a failure worse than any finish that has been seen."""
    return float(tree.highs[seat] - tree.lows[seat] + 1)


def _back_up(walk: Walk, tree: SearchTree) -> None:
    """Count the rollout at each node of its path, and begin the next."""
    run, columns, is_proved = tree.run, tree.players + 1, False
    for column in range(columns):
        tree.lows[column] = min(tree.lows[column], tree.totals[column])
        tree.highs[column] = max(tree.highs[column], tree.totals[column])
    for depth in range(run[DEPTH], -1, -1):
        node = tree.path[depth]
        tree.visits[node] += 1
        for column in range(columns):
            cell = node * columns + column
            tree.means[cell] += (tree.totals[column] - tree.means[cell]) / tree.visits[node]
        if is_proved and tree.movers[node] != CHANCE_NODE:
            _try_to_prove(tree, node)
        is_proved = tree.proved[node] > 0
    for column in range(columns):
        tree.totals[column] = 0.0
    run[DONE] += 1
    run[DEPTH], run[LENGTH], tree.weight[0] = 0, 0, 1.0
    walk.restart()


def _try_to_prove(tree: SearchTree, node: int) -> None:
    """A choice is proved once all its moves are, or one that cannot be beaten."""
    seat, child, best, is_open = tree.movers[node], tree.first_child[node], 0, tree.untried[node] > 0
    while child:
        if not tree.proved[child]:
            is_open = True
        elif not best or _worth(tree, child, seat) > _worth(tree, best, seat):
            best = child
        child = tree.next_sibling[child]
    if not is_open or _worth(tree, best, seat) >= tree.top:
        columns, tree.proved[node] = tree.players + 1, 1
        for column in range(columns):
            tree.means[node * columns + column] = tree.means[best * columns + column]
