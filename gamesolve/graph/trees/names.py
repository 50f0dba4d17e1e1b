"""What to call each information set, using only what its seat knows."""

from collections import Counter
from collections.abc import Sequence

from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.protocol import plain_text
from gamesolve.rules.written_tree import written_nodes

_MOST_RECALLED = 24


def given_name(tree: Tree, own: InformationSet) -> str:
    """A written tree's own name for a set, which may be empty."""
    written = written_nodes(tree.rules.game)
    return written[tree.forks[own.members[0]].position.state].name if written else ""


def sight(tree: Tree, own: InformationSet) -> str:
    """What a seat sees at a set, as text."""
    if written_nodes(tree.rules.game) or not hook(tree.rules.game, "observe"):
        name, moves = given_name(tree, own), _known_moves(tree, own)
        # Many files name their sets (1,2) or the like, which tells a player nothing.
        return name if any(map(str.isalpha, name)) else f"{name} {moves}".strip()
    with blaming(tree.forks[own.members[0]].position.state):
        return "nothing" if own.seen in (None, (), "") else plain_text(own.seen)


def set_names(tree: Tree, seat: int) -> list[str]:
    """A different name for each of a seat's sets: what it sees, and what it remembers if that is needed."""
    sets = tree.sets[seat]
    names = sights = [sight(tree, own) for own in sets]
    counts = Counter(sights)
    if len(counts) < len(sets) and not written_nodes(tree.rules.game):
        pasts: dict[int, tuple[str, ...]] = {0: ()}
        for own, seen in zip(sets, sights, strict=True):
            for sequence, label in enumerate(own.labels, own.first):
                pasts[sequence] = (*pasts[own.parent][-_MOST_RECALLED:], f"{seen} -> {label}")
        names = [
            f"{seen} (earlier: {'; '.join(pasts[own.parent])})" if counts[seen] > 1 and own.parent else seen
            for own, seen in zip(sets, sights, strict=True)
        ]
        counts = Counter(names)
    return [
        f"{name} (set {own.number})" if counts[name] > 1 else name
        for own, name in zip(sets, names, strict=True)
    ]


def node_names(tree: Tree, own: InformationSet) -> tuple[str, ...]:
    """A name for each node of a set: the moves that lead to it, less those that lead to them all."""
    forks, parents, places = tree.forks, tree.parents, tree.places
    lines = [
        [forks[parents[at]].labels[places[at]] for at in _recent_nodes(tree, node)] for node in own.members
    ]
    if len(lines) == 1:
        return (", ".join(lines[0][-1:]),)
    if len(set(map(len, lines))) == 1:
        varied = [labels for labels in zip(*lines, strict=True) if len(set(labels)) > 1]
        names = [", ".join([labels[at] for labels in varied]) for at in range(len(lines))]
    else:
        shared = len(_shared_start([line[:-1] for line in lines]))
        names = [", ".join(line[shared:]) for line in lines]
    is_clear = len(set(names)) == len(names)
    return tuple(name if is_clear else f"{name} (node {at})".strip() for at, name in enumerate(names, 1))


def _known_moves(tree: Tree, own: InformationSet) -> str:
    """The moves that every line of play into a set shares, with a question mark for the others."""
    first, *others = lines = [_recent_labels(tree, node) for node in own.members]
    if all(len(line) == len(first) for line in others):
        known = [
            label if all(line[at] == label for line in others) else "?" for at, label in enumerate(first)
        ]
    else:
        known = [*_shared_start(lines), "..."]
        rests = [line[len(known) - 1 :][::-1] for line in lines]
        known += _shared_start(rests)[::-1]
    return f"after {', '.join(known)}" if known else "at the start"


def _recent_labels(tree: Tree, node: int) -> list[str]:
    steps = [(tree.parents[at], tree.places[at]) for at in _recent_nodes(tree, node)]
    return ["..."] * bool(steps and steps[0][0]) + tree.labels_along(steps)


def _recent_nodes(tree: Tree, node: int) -> list[int]:
    """Where the last few moves on the first line of play into a node led. No joint move is cut in two."""
    nodes: list[int] = []
    while node and (len(nodes) < _MOST_RECALLED or tree.forks[node].chosen):
        nodes.append(node)
        node = tree.parents[node]
    return nodes[::-1]


def _shared_start(lines: Sequence[Sequence[str]]) -> list[str]:
    shared = []
    for labels in zip(*lines, strict=False):
        if len(set(labels)) > 1:
            break
        shared.append(labels[0])
    return shared
