"""The equations of one choice, `x = sources + discount * P x`, solved a component at a time."""

from collections.abc import Callable
from functools import cache

import numpy as np
from attrs import astuple

from gamesolve.kernels import Kernel
from gamesolve.solvers.linear.exact import solve_rows
from gamesolve.solvers.linear.spans import Array, offsets, owners, spans, unsigned
from gamesolve.solvers.stochastic.arena import Arena, Choice

Solve = Callable[[Array], Array]

# Elimination carries a number for each head through a whole component. Past these, sparse LU is quicker.
_FEW_HEADS = 8
_FEW_CELLS = 20_000

_MOST_REFINEMENTS = 12
_OPERATIONS_PER_EDGE = 3


def linear_solver(arena: Arena, choice: Choice, stopped: Array) -> Solve:
    """From sources to their totals. Play goes no further than the stopped nodes, and surely reaches one."""
    starts = arena.first_edge[choice]
    stops = np.where(stopped, starts, arena.first_edge[choice + 1])
    return (_in_fractions if arena.exact else _in_floats)(arena, starts, stops)


def _in_fractions(arena: Arena, starts: Array, stops: Array) -> Solve:
    targets, weights = arena.targets.tolist(), (arena.chances * arena.discount).tolist()
    rows = []
    for start, stop in zip(starts.tolist(), stops.tolist(), strict=True):
        row = dict.fromkeys(targets[start:stop], 0)
        for edge in range(start, stop):
            row[targets[edge]] += weights[edge]
        rows.append(row)

    def solve(sources: Array) -> Array:
        # A tangled component may leave a dense core, which is paid for before it is attempted.
        arena.budget.spend([1], int(arena.layout.heads.max()) ** 2 / 4)
        totals = solve_rows(rows, sources.tolist())
        arena.budget.spend(totals, _OPERATIONS_PER_EDGE * len(targets) / len(totals))
        return np.array(totals, object)

    return solve


def _in_floats(arena: Arena, starts: Array, stops: Array) -> Solve:
    (first_member, members, of_node), _, places, slots, heads = astuple(arena.layout, recurse=False)
    sizes = np.diff(first_member)
    tangled = (heads > _FEW_HEADS) & (heads * sizes > _FEW_CELLS)
    cells = np.empty(int(((heads + 2) * sizes)[~tangled].max(initial=0)))
    rows = np.empty(heads.max(), np.int64)
    edges = unsigned(starts), unsigned(stops), unsigned(arena.targets)

    @cache
    def sparse(component: int) -> Callable[[Array, Array], None]:
        nodes = members[first_member[component] : first_member[component + 1]]
        return _sparse_lu(arena, nodes, starts[nodes], stops[nodes])

    def solve(sources: Array) -> Array:
        totals, done = np.zeros(len(arena)), 0
        shared = (first_member, unsigned(members), of_node, places, slots, heads, *edges)
        numbers = (arena.chances, float(arena.discount), float(arena.leak), sources, cells, rows, totals)
        for component in [*np.flatnonzero(tangled).tolist(), len(sizes)]:
            arena.run(_eliminate, done, component, *shared, *numbers)
            if component < len(sizes):
                sparse(component)(sources, totals)
            done = component + 1
        return totals

    return solve


def _sparse_lu(arena: Arena, nodes: Array, starts: Array, stops: Array) -> Callable[[Array, Array], None]:
    from scipy.sparse import coo_array, diags_array
    from scipy.sparse.linalg import splu

    edges, rows, size = spans(starts, stops), owners(offsets(stops - starts)), len(nodes)
    targets, weights = arena.targets[edges], arena.chances[edges] * arena.discount
    of_node = arena.layout.components.of_node
    away = targets != nodes[rows]
    inside = away & (of_node[targets] == of_node[nodes[0]])
    leaks = np.where(starts == stops, 1.0, arena.leak)
    within = coo_array((weights[inside], (rows[inside], arena.layout.places[targets[inside]])), (size, size))
    matrix = (diags_array(leaks + np.bincount(rows, weights * away, size)) - within).tocsc()
    try:
        # Such a matrix needs no pivoting, and without it a total that should be 0 is exactly 0.
        factors = splu(matrix, permc_spec="COLAMD", diag_pivot_thresh=0, options={"SymmetricMode": True})
    except RuntimeError:
        raise FloatingPointError from None

    def solve(sources: Array, totals: Array) -> None:
        last = np.inf
        for _ in range(_MOST_REFINEMENTS):
            own = totals[nodes]
            flow = np.bincount(rows, weights * (totals[targets] - own[rows]), size)
            step = factors.solve(sources[nodes] + flow - leaks * own)
            totals[nodes] = own + step
            change = np.abs(step).max()
            if not np.finfo(float).eps * np.abs(own).max() < change < last / 2:
                break
            last = change

    return solve


@Kernel
def _eliminate(
    first_component: int,
    last_component: int,
    first_member: Array,
    members: Array,
    of_node: Array,
    places: Array,
    slots: Array,
    heads: Array,
    starts: Array,
    stops: Array,
    targets: Array,
    chances: Array,
    discount: float,
    leak: float,
    sources: Array,
    cells: Array,
    rows: Array,
    totals: Array,
) -> None:
    for component in range(first_component, last_component):
        first, last, count = first_member[component], first_member[component + 1], heads[component]
        # A node's row holds its weight on each head, the weight that escapes them all, and what it gathers.
        escape, gathered, width = count, count + 1, count + 2
        for member in range(first, last):
            node, row = members[member], (member - first) * width
            if slots[node] >= 0:
                rows[slots[node]] = row
            for cell in range(count):
                cells[row + cell] = 0.0
            escaping, total = leak if starts[node] < stops[node] else 1.0, sources[node]
            for edge in range(starts[node], stops[node]):
                target, weight = targets[edge], discount * chances[edge]
                if of_node[target] != component:
                    escaping += weight
                    total += weight * totals[target]
                elif slots[target] >= 0:
                    cells[row + slots[target]] += weight
                else:
                    other = places[target] * width
                    for cell in range(count):
                        cells[row + cell] += weight * cells[other + cell]
                    escaping += weight * cells[other + escape]
                    total += weight * cells[other + gathered]
            cells[row + escape], cells[row + gathered] = escaping, total
        # The heads are eliminated without subtracting, as Grassmann, Taksar and Heyman do.
        for slot in range(count):
            row, leaving = rows[slot], 0.0
            for cell in range(slot + 1, gathered):
                leaving += cells[row + cell]
            for cell in range(slot + 1, width):
                cells[row + cell] = cells[row + cell] / leaving if leaving else np.nan
            for head in range(count):
                other = rows[head]
                if other != row and cells[other + slot]:
                    for cell in range(slot + 1, width):
                        cells[other + cell] += cells[other + slot] * cells[row + cell]
        for member in range(first, last):
            node, row = members[member], (member - first) * width
            total = cells[row + gathered]
            for slot in range(count if slots[node] < 0 else 0):
                total += cells[row + slot] * cells[rows[slot] + gathered]
            totals[node] = total
