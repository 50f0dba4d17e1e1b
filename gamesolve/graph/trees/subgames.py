"""A tree cut at the roots of its subgames."""

from collections.abc import Sequence
from typing import NamedTuple

from gamesolve.graph.trees.tree import InformationSet, Tree


class Piece(NamedTuple):
    """A subgame, less the smaller subgames inside it."""

    root: int
    nodes: Sequence[int]
    """Those that are not leaves, each before its children."""
    sets: Sequence[InformationSet]
    """Each after those of its seat that lead to it."""
    exits: Sequence[int]
    """The roots of the subgames that are cut off."""


def whole(tree: Tree) -> Piece:
    """The tree uncut."""
    return Piece(0, tree.order, [each for own in tree.sets for each in own], ())


def pieces(tree: Tree) -> list[Piece]:
    """Each piece after those that are cut off from it, so the root's comes last."""
    roots = tree.subgame_roots
    if len(roots) <= 1:
        return [whole(tree)]
    found: list[Piece] = []
    owners: dict[int, tuple[list[int], list[InformationSet], list[int]]] = {}
    for node in tree.order:
        if node in roots:
            if node:
                owners[tree.parents[node]][2].append(node)
            owners[node] = [], [], []
            found.append(Piece(node, *owners[node]))
        else:
            owners[node] = owners[tree.parents[node]]
        owners[node][0].append(node)
        if (own := tree.set_at[node]) and own.members[0] == node:
            owners[node][1].append(own)
    for piece in found:
        piece.sets.sort(key=lambda own: own.first)  # type: ignore[attr-defined]
    return found[::-1]


def has_proper_subgame(tree: Tree) -> bool:
    """Whether a subgame other than the whole game has a choice in it, and some choice lies outside it."""
    choosing = [piece for piece in pieces(tree) if any(len(own.labels) > 1 for own in piece.sets)]
    return len(choosing) > 1
