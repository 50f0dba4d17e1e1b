"""Which level of a tree each vertex stands on, so that the members of an information set share one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from gamesolve.views.diagram.textbook.unrolling import UnrolledTree, Vertex


def levels_of(tree: UnrolledTree) -> list[list[Vertex]]:
    """A vertex waits for the rest of its set. Where sets wait for each other, the earliest goes ahead."""
    fellows = {vertex: members for members in tree.information_sets for vertex in members}
    levels: list[list[Vertex]] = []
    placed: set[Vertex] = set()
    waiting = [tree.vertices[0]]
    while waiting:
        arrived = placed | set(waiting)
        level = [each for each in waiting if arrived.issuperset(fellows.get(each, ()))]
        level = level or [each for each in waiting if each.information_set == waiting[0].information_set]
        placed.update(level)
        levels.append(level)
        waiting = [each for each in waiting if each not in placed]
        waiting += [child for vertex in level for child in vertex.children]
    return levels


def lanes_of(level: Sequence[Vertex], across: Mapping[Vertex, float]) -> dict[Vertex, int]:
    """How far each vertex stands back from its level, so that its set's line runs through no other dot."""
    sets: defaultdict[object, list[Vertex]] = defaultdict(list)
    for vertex in level:
        sets[vertex.information_set if vertex.mover >= 0 else vertex].append(vertex)
    taken: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    lanes: dict[Vertex, int] = {}
    spans = [(min(across[v] for v in members), max(across[v] for v in members)) for members in sets.values()]
    for (first, last), members in sorted(
        zip(spans, sets.values(), strict=True), key=lambda each: (len(each[1]) > 1, each[0])
    ):
        lane = next(n for n in count() if all(end < first or last < start for start, end in taken[n]))
        taken[lane].append((first, last))
        lanes |= dict.fromkeys(members, lane)
    return lanes
