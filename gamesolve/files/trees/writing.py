"""Writing any finite game as a .efg file."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

from gamesolve.errors import InputError, LimitError, UnsupportedError
from gamesolve.files.gambit import braced, for_gambit, player_names, quoted, tree_from
from gamesolve.graph.trees.growth import MOST_TREE_NODES
from gamesolve.graph.trees.names import given_name, set_names
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.plugins import name_of
from gamesolve.rules.blame import brief
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.numbers import Exact, number_text
from gamesolve.rules.payoff_table import distinct_labels
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.written_tree import title_of, written_nodes
from gamesolve.solvers.evaluation import Numbers, worth
from gamesolve.views.output import check_writable, write_file


def write_tree(game: AnyGame, path: str | os.PathLike[str], *, after: str | Iterable[Any] = ()) -> None:
    """Rewards and discounts are folded into the payoffs at the leaves."""
    if not os.fspath(path).lower().endswith(".efg"):
        raise InputError(f"Cannot tell the format of {os.fspath(path)}. End its name in .efg.")
    check_writable(path)
    rules = Rulebook(game, symmetry=False)
    line = follow(rules, Line.from_start(rules), after)
    write_file(path, "".join(f"{row}\n" for row in _Writer(tree_from(rules, line)).rows(line)))


class _Writer:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._written = tree, written_nodes(tree.rules.game)
        self._outcomes: dict[Numbers, str] = {}
        self._chance_sets = 0
        self._sets: dict[InformationSet, str] = {}
        for seat, sets in enumerate(tree.sets):
            names = [given_name(tree, own) for own in sets] if self._written else set_names(tree, seat)
            numbered = any(own.number < 1 for own in sets)
            for place, (own, name) in enumerate(zip(sets, _distinct_names(names), strict=True), 1):
                number = place if numbered else own.number
                self._sets[own] = f"{seat + 1} {number} {quoted(name)} {braced(own.labels)}"

    def rows(self, line: Line) -> Iterator[str]:
        tree, rules = self._tree, self._tree.rules
        title = title_of(rules.game) or name_of(rules.game)
        yield f'EFG 2 R {quoted(for_gambit(title))} {braced(player_names(rules))}\n""\n'
        waiting: list[tuple[int, Numbers, Exact]] = [(0, line.scored, line.weight)]
        names: set[str] = set()
        for _ in range(MOST_TREE_NODES):
            node, scored, weight = waiting.pop()
            fork, own = tree.forks[node], tree.set_at[node]
            name = for_gambit(self._written[fork.position.state].text) if self._written else ""
            # Gambit refuses two nodes of one name.
            text = quoted("" if name in names else name)
            names.add(name)
            if own:
                yield f"p {text} {self._sets[own]} 0"
            elif fork.labels:
                yield f"c {text} {self._chance_set(node)} 0"
            elif fork.payoffs is STUCK:
                raise UnsupportedError(
                    f"The state {brief(fork.position.state)} is a dead end, which in a game of costs is "
                    "worse than any finish. A tree's file needs a number there: let `outcome` give one."
                )
            else:
                yield f"t {text} {self._outcome(worth(scored, weight, fork.payoffs))}"
            for place, child in reversed(list(enumerate(tree.children[node]))):
                later = weight * fork.discount_on(place)
                waiting.append(
                    (child, worth(scored, weight, fork.rewards[place]) if fork.rewards else scored, later)
                )
            if not waiting:
                return
        raise LimitError(
            f"Written out, with a node for every line of play, the tree has over {MOST_TREE_NODES:,} nodes, "
            "which is the limit. Make the game smaller."
        )

    def _chance_set(self, node: int) -> str:
        fork = self._tree.forks[node]
        self._chance_sets += 1
        labels = map(quoted, distinct_labels(map(for_gambit, fork.labels)))
        moves = " ".join(f"{label} {number_text(p)}" for label, p in zip(labels, fork.chances, strict=True))
        return f'{self._chance_sets} "" {{ {moves} }}'

    def _outcome(self, payoffs: Numbers) -> str:
        if payoffs not in self._outcomes:
            number = len(self._outcomes) + 1
            self._outcomes[payoffs] = (
                f'{number} "Outcome {number}" {{ {", ".join(map(number_text, payoffs))} }}'
            )
        return self._outcomes[payoffs]


def _distinct_names(names: list[str]) -> list[str]:
    """Gambit refuses two sets of one name, though any number may have none."""
    plain = list(map(for_gambit, names))
    return [own and distinct for own, distinct in zip(plain, distinct_labels(plain), strict=True)]
