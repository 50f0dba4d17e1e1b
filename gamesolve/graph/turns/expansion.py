"""The turns of some stored states, in flat arrays."""

from typing import Final, NamedTuple

import numpy as np

from gamesolve.arrays import Ints
from gamesolve.compiler.expander import Expander
from gamesolve.compiler.kernels import Kernel
from gamesolve.compiler.keys import code_words
from gamesolve.graph.numbering import Numbering
from gamesolve.graph.turns.plan import Misplanned, Plan, first_word

MOST_ROWS_IN_A_TURN: Final = 2**17

_UNMET, _OPEN = -1, -2


class Turns(NamedTuple):
    """A row for each state of each turn. It follows those that it leads to, so an owner comes last."""

    first_row: Ints
    movers: Ints
    entries: Ints
    first_edge: Ints
    targets: Ints
    """For an exit, its number. For a passing state, `~place`, where that is the row's place in its turn."""
    rewards: Ints
    """An entry for each edge, in a game with `reward`."""

    def owner_of_exit(self, number: int) -> int:
        row = self.first_edge.searchsorted(np.flatnonzero(self.targets == number)[0], "right") - 1
        return int(self.first_row.searchsorted(row, "right")) - 1


class Expanded(NamedTuple):
    turns: Turns
    exits: Ints
    """The key of each exit by its number. One that is met twice is here twice."""
    tiers: Ints
    """Their tiers, in a game that declares them."""


def expand_turns(expander: Expander, plan: Plan, owners: Ints, most_edges: int) -> Expanded:
    """Raises `Misplanned` if the turns have more edges than so many in all, or are not what turns must be."""
    width = expander.form.width
    scratch, rest = (np.array(code_words(bits, width), np.int64) for bits in (plan.scratch, plan.rest))
    states = Numbering(width, room=8 * len(owners))
    states.number(owners)
    first_row = np.zeros(states.count + 1, np.int32)
    # The states are first expanded breadth first, as the rules are quick only in batches.
    levels, rows, edges, passed, left = [], 0, 0, 0, 0
    while rows < states.count:
        parents = states.keys(slice(rows, None))
        batch = expander.expand(parents)
        children, targets = batch.children, np.empty(len(batch.children), np.int32)
        exits = np.empty_like(children)
        broken, passing = _split.compiled(
            parents, batch.first_edge, children, scratch, rest, passed, left, targets, exits
        )
        if broken >= 0:
            parent = batch.first_edge.searchsorted(broken, "right") - 1
            raise Misplanned(parents[parent : parent + 1], children[broken : broken + 1])
        leaving = len(targets) - passing
        tiers = batch.tiers[targets >= 0] if expander.rules.tier else batch.tiers[:0]
        row_arrays = batch.movers, batch.entries, batch.first_edge[:-1] + edges
        levels.append(
            (*row_arrays, targets, batch.rewards, states.number(children[:passing]), exits[:leaving], tiers)
        )
        rows, edges, passed, left = (
            rows + len(parents),
            edges + len(targets),
            passed + passing,
            left + leaving,
        )
        if edges > most_edges:
            raise Misplanned
    movers, entries, first_edge, targets, rewards, passing_rows, exits, tiers = map(
        np.concatenate, zip(*levels, strict=True)
    )
    by_level = Turns(first_row, movers, entries, np.append(first_edge, edges), targets, rewards)
    sizes = rows, rows + 1, edges, len(rewards)
    turns = Turns(first_row, np.empty(rows, np.int8), *(np.empty(size, np.int32) for size in sizes))
    places, stack = np.full(rows, _UNMET, np.int32), np.empty((rows, 2), np.int32)
    if not _in_post_order.compiled(by_level, passing_rows, places, stack, turns):
        raise Misplanned
    return Expanded(turns, exits, tiers)


@Kernel
def _split(
    parents: Ints,
    first_edge: Ints,
    children: Ints,
    scratch: Ints,
    rest: Ints,
    passed: int,
    left: int,
    targets: Ints,
    exits: Ints,
) -> tuple[int, int]:
    """Copy the stored children to `exits`, and close the others up in place. Each is numbered as it comes.

    The numbers go on from `left` and `passed`. Gives an edge that breaks the plan, or -1, and how many pass.
    """
    passing = leaving = 0
    for row in range(len(parents)):
        own = first_word(parents, row)
        for edge in range(first_edge[row], first_edge[row + 1]):
            word = first_word(children, edge)
            unrest, changed = (word & scratch[0]) ^ rest[0], (word ^ own) & ~scratch[0]
            for place in range(1, len(scratch)):
                unrest |= (children[edge, place] & scratch[place]) ^ rest[place]
                changed |= (children[edge, place] ^ parents[row, place]) & ~scratch[place]
            passes = unrest != 0
            if passes & (changed != 0):
                return edge, passing
            # Writing to both saves a branch that cannot be predicted.
            for place in range(len(scratch)):
                children[passing, place] = exits[leaving, place] = children[edge, place]
            targets[edge] = ~(passed + passing) if passes else left + leaving
            passing, leaving = passing + passes, leaving + 1 - passes
    return -1, passing


@Kernel
def _in_post_order(by_level: Turns, passing_rows: Ints, places: Ints, stack: Ints, turns: Turns) -> bool:
    """Fill `turns` by a depth-first search from each owner. False if one has a cycle, or too many rows.

    In `by_level` the owners come first, and an edge to a passing state has its place in `passing_rows`.
    """
    first_row, movers, entries, first_edge, targets, rewards = by_level
    rows = edges = turns.first_edge[0] = 0
    for owner in range(len(first_row) - 1):
        depth = 0 if places[owner] == _UNMET else -1
        stack[0, 0], stack[0, 1] = owner, first_edge[owner]
        while depth >= 0:
            row, edge = stack[depth, 0], stack[depth, 1]
            while edge < first_edge[row + 1] and (
                targets[edge] >= 0 or places[passing_rows[~targets[edge]]] >= 0
            ):
                edge += 1
            if edge < first_edge[row + 1]:
                child = passing_rows[~targets[edge]]
                places[row], stack[depth, 1] = _OPEN, edge + 1
                if places[child] == _OPEN:
                    return False
                depth += 1
                stack[depth, 0], stack[depth, 1] = child, first_edge[child]
                continue
            for edge in range(first_edge[row], first_edge[row + 1]):
                target = targets[edge]
                turns.targets[edges] = target if target >= 0 else ~places[passing_rows[~target]]
                if len(rewards):
                    turns.rewards[edges] = rewards[edge]
                edges += 1
            turns.movers[rows], turns.entries[rows], turns.first_edge[rows + 1] = (
                movers[row],
                entries[row],
                edges,
            )
            places[row], rows, depth = rows - first_row[owner], rows + 1, depth - 1
        first_row[owner + 1] = rows
        if rows - first_row[owner] > MOST_ROWS_IN_A_TURN:
            return False
    return True
