"""Kahn's topological sort. A node is queued once every edge into it has been followed."""

from gamesolve.arrays import Ints, scattered
from gamesolve.compiler.kernels import Kernel


def backward_order(first_edge: Ints, targets: Ints) -> Ints | None:
    """The nodes, each after all its successors; None if there is a cycle. Node 0 reaches them all."""
    count = len(first_edge) - 1
    order = scattered("i", count)
    left = _sort.sized(2 * len(targets))(first_edge, targets, scattered("i", count), order)
    return None if left else order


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
def _sort(first_edge: Ints, targets: Ints, arrivals: Ints, order: Ints) -> int:
    for target in targets:
        arrivals[target] += 1
    if arrivals[0]:
        return len(order)
    # The queue is `order` itself, filled from its end, where the root already stands.
    head = tail = len(order) - 1
    while head >= tail:
        node = order[head]
        head -= 1
        for edge in range(first_edge[node], first_edge[node + 1]):
            target = targets[edge]
            arrivals[target] -= 1
            if arrivals[target] == 0:
                tail -= 1
                order[tail] = target
    return tail
