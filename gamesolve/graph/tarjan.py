"""Tarjan's strongly connected components, without recursion."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gamesolve.arrays import Ints, filled
from gamesolve.compiler.kernels import Kernel


class Components(NamedTuple):
    """Component `c` is `members[first_member[c] : first_member[c + 1]]`. No edge leads to a later one.

    Members are in depth-first postorder, so most edges within a component lead to an earlier member.
    """

    first_member: Ints
    members: Ints
    of_node: Ints

    def groups(self) -> Iterator[Sequence[int]]:
        """Each component's members, after those of all that it leads to."""
        return (self.members[first:stop] for first, stop in pairwise(self.first_member))


def strong_components(first_edge: Ints, targets: Ints) -> Components:
    count = len(first_edge) - 1
    first_member, members, of_node = filled("i", count + 1), filled("i", count), filled("i", count, -1)
    offsets, visit, low, path, stack = (filled("i", count) for _ in range(5))
    found = _search.sized(10 * (len(targets) + count))(
        first_edge, targets, offsets, visit, low, path, stack, first_member, members, of_node
    )
    return Components(first_member[: found + 1], members, of_node)


@Kernel
def _search(
    first_edge: Ints,
    targets: Ints,
    offsets: Ints,
    visit: Ints,
    low: Ints,
    path: Ints,
    stack: Ints,
    first_member: Ints,
    members: Ints,
    of_node: Ints,
) -> int:
    visited = found = placed = height = 0
    for root in range(len(members)):
        depth = -1 if visit[root] else 0
        path[0] = root
        while depth >= 0:
            node = path[depth]
            if not visit[node]:
                visited += 1
                visit[node] = low[node] = visited
            edge = first_edge[node] + offsets[node]
            if edge < first_edge[node + 1]:
                target = targets[edge]
                if not visit[target]:
                    depth += 1
                    path[depth] = target
                    continue
                if of_node[target] < 0 and low[target] < low[node]:
                    low[node] = low[target]
                offsets[node] += 1
                continue
            depth -= 1
            stack[height] = node
            height += 1
            if low[node] == visit[node]:
                top = height
                while height and visit[stack[height - 1]] >= visit[node]:
                    height -= 1
                for place in range(height, top):
                    members[placed] = stack[place]
                    of_node[stack[place]] = found
                    placed += 1
                found += 1
                first_member[found] = placed
    return found
