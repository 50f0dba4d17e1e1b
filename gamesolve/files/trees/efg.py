"""Reading Gambit's extensive-form files. Nodes come in preorder, and any of them may carry an outcome."""

import re
from collections.abc import Sequence
from fractions import Fraction
from operator import add
from typing import NamedTuple

from gamesolve.errors import InputError, LimitError
from gamesolve.graph.trees.growth import MOST_TREE_NODES
from gamesolve.rules.blame import brief
from gamesolve.rules.numbers import Exact, Payoffs, parse_number, read_number
from gamesolve.rules.payoff_table import distinct_labels
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, MOST_PLAYERS
from gamesolve.rules.written_tree import WrittenNode

_TOKEN = re.compile(r'"(?:\\"|[^"])*+"|[{}"]|[^\s{},"]+')
_NUMBER = re.compile(r"[-+\u2212]?[0-9.][-+0-9./eE]*")
_ROUNDING = Fraction(1, 10**5)


class Efg(NamedTuple):
    """What a file holds."""

    title: str
    names: Sequence[str]
    nodes: Sequence[WrittenNode]
    notes: Sequence[str]


def read_efg(text: str, source: str) -> Efg:
    """`source` names the file in messages, each of which gives a line."""
    return _Reader(text, source).tree()


class _Reader:
    def __init__(self, text: str, source: str) -> None:
        self._text, self._source, self._tokens = text, source, _TOKEN.finditer(text)
        self._token, self._position, self._last_position = "", 0, 0
        self._names: list[str] = []
        self._notes: list[str] = []
        self._sets: dict[tuple[int, int], tuple[WrittenNode, int]] = {}
        self._outcomes: dict[int, tuple[Payoffs, int]] = {}
        """With each set and outcome, where in the text it was first given."""
        self._advance()

    def tree(self) -> Efg:
        for allowed in (("EFG",), ("2",), ("R", "D")):
            self._expect(self._token in allowed, "the header EFG 2 R")
        title = self._string("the game's title")
        self._expect(self._token == "{", "{ before the players' names")
        while self._token != "}" or not self._names:
            self._names.append(self._string("a player's name"))
        if len(self._names) > MOST_PLAYERS:
            raise self._error(f"there are over {MOST_PLAYERS:,} players, which is the limit")
        self._advance()
        if self._token.startswith('"'):
            self._string("a comment")
        nodes = self._nodes()
        self._check(not self._token, "the end of the file, as every branch has its node")
        names = [f"player {name}" if name[0].isdigit() else name for name in distinct_labels(self._names)]
        return Efg(title, names, nodes, self._notes)

    def _nodes(self) -> list[WrittenNode]:
        nodes: list[WrittenNode] = []
        # For each branch that still lacks its node: its fellows so far, and what is paid on the way to it.
        waiting: list[tuple[list[int], Payoffs]] = [([], (0,) * len(self._names))]
        while waiting:
            if len(nodes) == MOST_TREE_NODES:
                raise LimitError(f"{self._source} has over {MOST_TREE_NODES:,} nodes, which is the limit.")
            fellows, paid = waiting.pop()
            fellows.append(len(nodes))
            kind = self._expect(self._token in ("c", "p", "t"), "a node, which begins with c, p or t")
            text = self._string("the node's name")
            node = WrittenNode(FINISHED_NODE) if kind == "t" else self._set(kind)
            if own := self._outcome():
                paid = tuple(map(add, paid, own))
            children: list[int] = []
            nodes.append(node._replace(text=text, children=children, payoffs=paid if kind == "t" else ()))
            waiting += [(children, paid)] * len(node.labels)
        return nodes

    def _set(self, kind: str) -> WrittenNode:
        began, players = self._position, len(self._names)
        mover = CHANCE_NODE if kind == "c" else self._whole(f"a player from 1 to {players}", 1, players) - 1
        number = self._whole("the number of an information set")
        name = self._string("the set's name") if self._token.startswith('"') else None
        known, where = self._sets.get((mover, number), (None, 0))
        if self._token != "{" and known:
            return known
        self._expect(self._token == "{", f"{{ before the moves, as information set {number} is new")
        labels: list[str] = []
        chances: list[Exact] = []
        while self._token != "}" or not labels:
            labels.append(self._string("a move's label"))
            if kind == "c":
                chances.append(self._number("a probability"))
        self._advance()
        shares = self._distribution(chances, began) if chances else ()
        node = WrittenNode(mover, distinct_labels(labels), (), shares, (), number, name or "")
        if known and (known.labels, known.chances) != (node.labels, node.chances):
            what = "probabilities" if known.labels == node.labels else "moves"
            raise self._error(
                f"information set {number} has other {what} here than on line {self._line(where)}. "
                "Make them the same, or give this set a number of its own",
                began,
            )
        return self._sets.setdefault((mover, number), (node, began))[0]

    def _distribution(self, chances: list[Exact], began: int) -> tuple[Exact, ...]:
        """Decimals such as 0.333333, as old files have them, stand for the simple fractions nearest them."""
        total = Fraction(sum(chances))
        if min(chances) < 0 or abs(total - 1) > _ROUNDING:
            problem = "one is negative" if min(chances) < 0 else f"they total {total}, not 1"
            raise self._error(f"the probabilities are wrong: {problem}", began)
        if total == 1:
            return tuple(chances)
        meant = [Fraction(each).limit_denominator(1000) for each in chances]
        if sum(meant) != 1 or any(abs(a - b) > _ROUNDING for a, b in zip(meant, chances, strict=True)):
            meant = [Fraction(each) / total for each in chances]
        if len(self._notes) < 5:
            self._notes.append(
                f"The probabilities on line {self._line(began)} do not total exactly 1, and were read as "
                f"{', '.join(map(str, meant))}."
            )
        return tuple(meant)

    def _outcome(self) -> Payoffs:
        began, number = self._position, self._whole("the number of an outcome, or 0 for none")
        if self._token.startswith('"'):
            self._string("the outcome's name")
        known, where = self._outcomes.get(number, ((), 0))
        if self._token != "{" and (known or not number):
            return known
        self._expect(self._token == "{", f"{{ before the payoffs, as outcome {number} is new")
        payoffs = tuple([self._number("a payoff for each player") for _ in self._names])
        self._expect(self._token == "}", f"}} after {len(payoffs)} payoff{'s' * (len(payoffs) > 1)}")
        if not number and any(payoffs):
            raise self._error("outcome 0 means none, so it cannot have payoffs. Number it from 1", began)
        if known and known != payoffs:
            raise self._error(
                f"outcome {number} has other payoffs here than on line {self._line(where)}. "
                "Make them the same, or give this outcome a number of its own",
                began,
            )
        return self._outcomes.setdefault(number, (payoffs, began))[0]

    def _whole(self, what: str, least: int = 0, most: int = 10**30) -> int:
        token = self._token
        self._check(token.isdecimal() and len(token) < 40 and least <= int(token) <= most, what)
        return int(self._advance())

    def _number(self, what: str) -> Exact:
        self._check(bool(_NUMBER.fullmatch(self._token)), what)
        try:
            number = parse_number(self._token)
        except InputError as error:
            raise self._error(str(error).rstrip(".")) from None
        self._advance()
        return read_number(number)[0]

    def _string(self, what: str) -> str:
        if self._token == '"':
            raise self._error("a quotation mark is never closed, here or on an earlier line")
        quoted = self._expect(self._token.startswith('"'), f"{what}, in quotes")
        return quoted[1:-1].replace('\\"', '"').replace("\r\n", "\n")

    def _expect(self, found: bool, wanted: str) -> str:
        self._check(found, wanted)
        return self._advance()

    def _check(self, found: bool, wanted: str) -> None:
        if not found and self._token:
            raise self._error(f"expected {wanted}, but found {brief(self._token, 60)}")
        if not found:
            raise self._error(f"expected {wanted}, but found the end of the file", self._last_position)

    def _advance(self) -> str:
        taken, match, self._last_position = self._token, next(self._tokens, None), self._position
        self._token, self._position = (match[0], match.start()) if match else ("", len(self._text))
        return taken

    def _error(self, problem: str, position: int | None = None) -> InputError:
        line = self._line(self._position if position is None else position)
        return InputError(f"{self._source}, line {line}: {problem}.")

    def _line(self, position: int) -> int:
        return len(re.findall("\r\n?|\n", self._text[:position])) + 1
