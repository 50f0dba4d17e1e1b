"""Kahn's topological sort. A node is queued once every edge into it has been followed."""

from gamesolve.arrays import Ints, scattered
from gamesolve.compiler.kernels import Kernel


def backward_order(first_edge: Ints, targets: Ints) -> Ints | None:
    """The nodes, each after all its successors; None if there is a cycle."""
    arrivals = scattered("i", len(first_edge) - 1)
    _count_arrivals.sized(2 * len(targets))(targets, arrivals)
    order, marks = released(first_edge, targets, arrivals)
    return None if 0 in marks else order


def released(first_edge: Ints, targets: Ints, needed: Ints) -> tuple[Ints, bytearray]:
    """Follow each node's edges once `needed[node]` edges into it have been followed. This uses up `needed`.

    Gives an array that ends with those nodes, from the last to the first, and a mark for each of them.
    """
    order, marks = scattered("i", len(needed)), bytearray(len(needed))
    _release.sized(2 * len(targets))(first_edge, targets, needed, order, memoryview(marks))
    return order, marks


def leads_onward(first_edge: Ints, targets: Ints) -> bool:
    """Whether every edge leads to a higher node, so that the numbers are a topological order already."""
    return _all_rise.sized(len(targets))(first_edge, targets)


@Kernel
def _all_rise(first_edge: Ints, targets: Ints) -> bool:
    for node in range(len(first_edge) - 1):
        for edge in range(first_edge[node], first_edge[node + 1]):
            if targets[edge] <= node:
                return False
    return True


@Kernel
def _count_arrivals(targets: Ints, arrivals: Ints) -> None:
    for target in targets:
        arrivals[target] += 1


@Kernel
def _release(first_edge: Ints, targets: Ints, needed: Ints, order: Ints, marks: Ints) -> None:
    # The queue is `order` itself, filled from its end.
    head = tail = len(order)
    for node in range(len(needed)):
        if needed[node] == 0:
            tail -= 1
            order[tail] = node
    while head > tail:
        head -= 1
        node = order[head]
        marks[node] = 1
        for edge in range(first_edge[node], first_edge[node + 1]):
            target = targets[edge]
            needed[target] -= 1
            if needed[target] == 0:
                tail -= 1
                order[tail] = target
