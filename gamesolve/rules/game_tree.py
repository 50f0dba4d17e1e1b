"""A small tree as a Python literal."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from gamesolve.errors import InputError, LimitError, did_you_mean
from gamesolve.rules.blame import brief, line_text
from gamesolve.rules.numbers import Exact, parse_number, read_number
from gamesolve.rules.probabilities import read_distribution, uniform
from gamesolve.rules.protocol import CHANCE, plain_text
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, MOST_PLAYERS
from gamesolve.rules.written_tree import WrittenNode, WrittenTree

_MOST_NODES = 500_000
_FORMS = (
    "Write payoffs as (1, 2), a choice as (player, {move: node}) or (player, what they see, {move: node}), "
    "and chance as (CHANCE, {move: (probability, node)})."
)


class GameTree(WrittenTree):
    """A game written as nested tuples and dicts, with no class of its own.

    A leaf is a tuple of payoffs. A choice is `(player, {move: node})`. Choices that a player cannot tell
    apart are written `(player, "what they see", {move: node})` with the same words. Chance is
    `(CHANCE, {move: (probability, node)})`, or `(CHANCE, {move: node})` if its moves are equally likely.

    A player is a name or a seat's number. Payoffs are in the order of `names`, which is by default the order
    in which the players first appear.
    """

    def __init__(self, root: object, names: Sequence[str] | None = None) -> None:
        reader = _Reader(root, names)
        super().__init__(reader.nodes, reader.names)


class _Reader:
    def __init__(self, root: object, names: Sequence[str] | None) -> None:
        if names is not None and (isinstance(names, str) or len(set(names)) < len(names)):
            raise InputError(f"`names` is {brief(names)}. Give a list with a different name for each player.")
        self.names, self._closed = list(map(str, names or ())), names is not None
        self.nodes: list[WrittenNode] = []
        self._came_by: list[tuple[int, str]] = []
        self._numbers: dict[int, dict[Hashable, int]] = {}
        self._kinds: set[bool] = set()
        waiting = [(root, -1, "")]
        while waiting:
            written, parent, label = waiting.pop()
            number = len(self.nodes)
            if number == _MOST_NODES:
                raise LimitError(f"The tree has over {_MOST_NODES:,} nodes, or holds itself. Write a class.")
            self._came_by.append((parent, label))
            if parent >= 0:
                self.nodes[parent].children.append(number)  # type: ignore[attr-defined]
            try:
                node, branches = self._node(written)
            except InputError as error:
                raise self._error(number, str(error)) from None
            self.nodes.append(node)
            waiting += reversed(
                [(each, number, own) for each, own in zip(branches, node.labels, strict=True)]
            )
        self._check_leaves()

    def _node(self, written: object) -> tuple[WrittenNode, Sequence[Any]]:
        parts = written if isinstance(written, tuple | list) else (written,)
        if not parts or not isinstance(parts[-1], Mapping):
            return WrittenNode(FINISHED_NODE, payoffs=tuple(map(_payoff, parts))), ()
        if len(parts) not in (2, 3) or not parts[-1]:
            raise InputError(f"{brief(written, 60)} is not a node with a player and moves. {_FORMS}")
        labels, branches = tuple(map(plain_text, parts[-1])), list(parts[-1].values())
        if len(set(labels)) < len(labels):
            raise InputError(f"two of the moves {', '.join(labels)} have the same label.")
        if parts[0] == CHANCE:
            chances, branches = _chances(branches)
            return WrittenNode(CHANCE_NODE, labels, [], chances), branches
        seat, name = self._seat(parts[0]), plain_text(parts[1]) if len(parts) == 3 else None
        numbers = self._numbers.setdefault(seat, {})
        number = numbers.setdefault(len(self.nodes) if name is None else name, len(numbers) + 1)
        return WrittenNode(seat, labels, [], number=number, name=name or ""), branches

    def _seat(self, player: object) -> int:
        self._kinds.add(isinstance(player, str))
        if len(self._kinds) > 1 and not self._closed:
            raise InputError("some players are named and some numbered. List them in order, with `names`.")
        if type(player) is int and 0 <= player < (len(self.names) if self._closed else MOST_PLAYERS):
            self.names += [""] * (player + 1 - len(self.names))
            return player
        if not isinstance(player, str) or (self._closed and player not in self.names):
            hint = did_you_mean(str(player), self.names)
            raise InputError(f"{brief(player)} is not a player's name, a seat's number or CHANCE.{hint}")
        if player not in self.names:
            self.names.append(player)
        return self.names.index(player)

    def _check_leaves(self) -> None:
        leaves = {number: node.payoffs for number, node in enumerate(self.nodes) if not node.labels}
        if not self.names:
            # Here (1/2, 10) could be a chance and a payoff, or two payoffs.
            raise InputError(
                "In the tree nobody chooses, so it does not say who plays. List them in `names`."
            )
        if not self._closed and True not in self._kinds:
            self.names += [""] * (len(next(iter(leaves.values()))) - len(self.names))
        for number, payoffs in leaves.items():
            if len(payoffs) != len(self.names) or not payoffs:
                players = ", ".join(name or f"seat {seat}" for seat, name in enumerate(self.names))
                raise self._error(
                    number,
                    f"the payoffs are ({', '.join(map(str, payoffs))}), but the players are {players}. "
                    "Give one for each, and list in `names` any player who never moves.",
                )

    def _error(self, node: int, problem: str) -> InputError:
        labels = []
        while node:
            node, label = self._came_by[node]
            labels.append(label)
        return InputError(f"In the tree, {line_text(labels[::-1])}: {problem}")


def _payoff(written: object) -> Any:
    try:
        number, exact = read_number(parse_number(written) if isinstance(written, str) else written)
    except InputError:
        raise InputError(f"{brief(written, 60)} is not a payoff. {_FORMS}") from None
    # A float stays a float, so that the result is marked inexact.
    return number if exact else written


def _chances(branches: list[Any]) -> tuple[tuple[Exact, ...], list[Any]]:
    """`(1/3, (2, 0))` has a probability, and `(2, 0)` and `("Ann", {...})` have none."""
    weighted = [
        isinstance(each, tuple | list) and len(each) == 2 and isinstance(each[1], tuple | list)
        for each in branches
    ]
    if not any(weighted):
        firsts: list[Any] = [
            each[0] for each in branches if isinstance(each, tuple | list) and len(each) == 2
        ]
        shares = [float(each) for each in firsts if isinstance(each, float | Fraction) and not each // 1]
        if len(shares) == len(branches) and abs(sum(shares) - 1) < 1e-9:
            raise InputError(
                f"{brief(branches[0])} could be two payoffs, or a probability and a payoff. Write each "
                "move of chance as (probability, (payoffs,))."
            )
        return uniform(len(branches)), branches
    if not all(weighted):
        raise InputError("some of chance's moves have a probability and some have none. Give one to each.")
    written = [parse_number(chance) if isinstance(chance, str) else chance for chance, _ in branches]
    try:
        chances, exact = read_distribution(written)
    except InputError as error:
        raise InputError(f"the probabilities are wrong: {error}") from None
    return chances if exact else tuple(written), [node for _, node in branches]
