"""The save of a solved tree: its strategies. The tree is grown again on loading, and must be the same.

The layout's `tree` is its digest. The file `equilibria` is one zlib stream of a JSON list, whose entries have
`probabilities`, `value`, `regret` and `subgame_perfect`, with fractions in hexadecimal. Probabilities are
grouped by information set, and sorted by label within one. The sets come as a depth-first walk meets them, if
it takes each node's labels in reverse sorted order.
"""

import json
import zlib
from hashlib import sha256
from typing import Any

from flint import fmpq

from gamesolve.errors import InputError
from gamesolve.files.saves.checked_files import CheckedFiles
from gamesolve.graph.trees.growth import MOST_TREE_NODES, grow_tree
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.trees.equilibria import SolvedTree, TreeEquilibrium
from gamesolve.solvers.trees.rationals import ONE, Rational


def write_tree_records(solved: SolvedTree, files: CheckedFiles) -> dict[str, Any]:
    """Gives the layout, for the manifest."""
    digest, order = _described(solved.tree)
    equilibria = [
        {
            "probabilities": [_text(each.behaviours[seat][sequence]) for seat, sequence in order],
            "value": list(map(_text, each.value)),
            "regret": list(map(_text, each.regret)),
            "subgame_perfect": each.subgame_perfect,
        }
        for each in solved.equilibria
    ]
    packed = zlib.compress(json.dumps(equilibria).encode())
    files.write("equilibria", packed)
    return {
        "kind": "tree",
        "nodes": len(solved.tree),
        "tree": digest,
        "complete": solved.complete,
        "has_value": solved.has_value,
        "error": solved.error,
        "first_is_best": solved.first_is_best,
        "files": {"equilibria": len(packed)},
    }


def open_tree_records(rules: Rulebook, files: CheckedFiles, layout: dict[str, Any]) -> Answers:
    """Nothing is solved again."""
    tree = grow_tree(rules.variant(symmetry=False), max(MOST_TREE_NODES, 2 * layout["nodes"]))
    digest, order = _described(tree)
    if digest != layout["tree"]:
        raise InputError(
            "The rules have changed since the game was saved: its tree, or what the players see, is not the "
            "same. Restore them, or solve again with --save and --replace."
        )
    equilibria = []
    for saved in json.loads(zlib.decompress(files.read("equilibria", 0, layout["files"]["equilibria"]))):
        behaviours = [[ONE] * count for count in tree.sequence_counts]
        for (seat, sequence), text in zip(order, saved["probabilities"], strict=True):
            behaviours[seat][sequence] = _number(text)
        value, regret = (tuple(map(_number, saved[name])) for name in ("value", "regret"))
        equilibria.append(TreeEquilibrium(behaviours, value, regret, saved["subgame_perfect"]))
    figures = {
        name: layout[name] for name in ("complete", "has_value", "error", "first_is_best") if name in layout
    }
    held = frozenset(rules.fixed_policies)
    return Answers.from_tree(SolvedTree(tree=tree, held=held, equilibria=equilibria, notes=[], **figures))


def _described(tree: Tree) -> tuple[str, list[tuple[int, int]]]:
    """A digest of the tree, and its sequences. Moves are taken by label, as `moves` may vary in its order."""
    digest, order = sha256(), list[tuple[int, int]]()
    nodes: dict[int, int] = {}
    sets: dict[InformationSet | None, int] = {None: 0}
    waiting = [0]
    while waiting:
        node = waiting.pop()
        if node in nodes:
            digest.update(f"={nodes[node]};".encode())
            continue
        nodes[node] = len(nodes)
        fork, own = tree.forks[node], tree.set_at[node]
        places = sorted(range(len(fork.labels)), key=fork.labels.__getitem__)
        if own and own not in sets:
            sets[own] = len(sets)
            order += [(own.seat, own.first + place) for place in places]
        numbers = [
            *fork.payoffs,
            *(fork.chances[place] for place in places if fork.chances),
            *(each for place in places if fork.rewards for each in fork.rewards[place]),
        ]
        labels = [fork.labels[place] for place in places]
        digest.update(json.dumps([fork.mover, sets[own], labels, list(map(_text, numbers))]).encode())
        waiting += [tree.children[node][place] for place in places]
    return digest.hexdigest(), order


def _text(number: Rational) -> str:
    """Hexadecimal, as Python limits the length of decimal integers."""
    return f"{int(number.numerator):x}/{int(number.denominator):x}"


def _number(text: str) -> Rational:
    return fmpq(*(int(part, 16) for part in text.split("/")))
