"""Reading Gambit's extensive-form files. Nodes come in preorder, and any of them may carry an outcome."""

from collections.abc import Sequence
from fractions import Fraction
from operator import add
from typing import NamedTuple

from gamesolve.errors import InputError, LimitError
from gamesolve.files.gambit_tokens import NUMBER, TokenReader, sentence_names
from gamesolve.graph.trees.growth import MOST_TREE_NODES
from gamesolve.rules.numbers import Exact, Payoffs, parse_number, read_number
from gamesolve.rules.payoff_table import distinct_labels
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, MOST_PLAYERS
from gamesolve.rules.written_tree import WrittenNode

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


class _Reader(TokenReader):
    def __init__(self, text: str, source: str) -> None:
        super().__init__(text, source)
        self._names: list[str] = []
        self._notes: list[str] = []
        self._sets: dict[tuple[int, int], tuple[WrittenNode, int]] = {}
        self._outcomes: dict[int, tuple[Payoffs, int]] = {}
        """With each set and outcome, where in the text it was first given."""

    def tree(self) -> Efg:
        title = self.header("EFG", "2")
        self.expect(self.token == "{", "{ before the players' names")
        while self.token != "}" or not self._names:
            self._names.append(self.string("a player's name"))
        if len(self._names) > MOST_PLAYERS:
            raise self.error(f"there are over {MOST_PLAYERS:,} players, which is the limit")
        self.advance()
        if self.token.startswith('"'):
            self.string("a comment")
        nodes = self._nodes()
        self.check(not self.token, "the end of the file, as every branch has its node")
        return Efg(title, sentence_names(self._names), nodes, self._notes)

    def _nodes(self) -> list[WrittenNode]:
        nodes: list[WrittenNode] = []
        # For each branch that still lacks its node: its fellows so far, and what is paid on the way to it.
        waiting: list[tuple[list[int], Payoffs]] = [([], (0,) * len(self._names))]
        while waiting:
            if len(nodes) == MOST_TREE_NODES:
                raise LimitError(f"{self.source} has over {MOST_TREE_NODES:,} nodes, which is the limit.")
            fellows, paid = waiting.pop()
            fellows.append(len(nodes))
            kind = self.expect(self.token in ("c", "p", "t"), "a node, which begins with c, p or t")
            text = self.string("the node's name")
            node = WrittenNode(FINISHED_NODE) if kind == "t" else self._set(kind)
            if own := self._outcome():
                paid = tuple(map(add, paid, own))
            children: list[int] = []
            nodes.append(node._replace(text=text, children=children, payoffs=paid if kind == "t" else ()))
            waiting += [(children, paid)] * len(node.labels)
        return nodes

    def _set(self, kind: str) -> WrittenNode:
        began, players = self.position, len(self._names)
        mover = CHANCE_NODE if kind == "c" else self.whole(f"a player from 1 to {players}", 1, players) - 1
        number = self.whole("the number of an information set")
        name = self.string("the set's name") if self.token.startswith('"') else None
        known, where = self._sets.get((mover, number), (None, 0))
        if self.token != "{" and known:
            return known
        self.expect(self.token == "{", f"{{ before the moves, as information set {number} is new")
        labels: list[str] = []
        chances: list[Exact] = []
        while self.token != "}" or not labels:
            labels.append(self.string("a move's label"))
            if kind == "c":
                chances.append(self._number("a probability"))
        self.advance()
        shares = self._distribution(chances, began) if chances else ()
        node = WrittenNode(mover, distinct_labels(labels), (), shares, (), number, name or "")
        if known and (known.labels, known.chances) != (node.labels, node.chances):
            what = "probabilities" if known.labels == node.labels else "moves"
            raise self.error(
                f"information set {number} has other {what} here than on line {self.line(where)}. "
                "Make them the same, or give this set a number of its own",
                began,
            )
        return self._sets.setdefault((mover, number), (node, began))[0]

    def _distribution(self, chances: list[Exact], began: int) -> tuple[Exact, ...]:
        """Decimals such as 0.333333, as old files have them, stand for the simple fractions nearest them."""
        total = Fraction(sum(chances))
        if min(chances) < 0 or abs(total - 1) > _ROUNDING:
            problem = "one is negative" if min(chances) < 0 else f"they total {total}, not 1"
            raise self.error(f"the probabilities are wrong: {problem}", began)
        if total == 1:
            return tuple(chances)
        meant = [Fraction(each).limit_denominator(1000) for each in chances]
        if sum(meant) != 1 or any(abs(a - b) > _ROUNDING for a, b in zip(meant, chances, strict=True)):
            meant = [Fraction(each) / total for each in chances]
        if len(self._notes) < 5:
            self._notes.append(
                f"The probabilities on line {self.line(began)} do not total exactly 1, and were read as "
                f"{', '.join(map(str, meant))}."
            )
        return tuple(meant)

    def _outcome(self) -> Payoffs:
        began, number = self.position, self.whole("the number of an outcome, or 0 for none")
        if self.token.startswith('"'):
            self.string("the outcome's name")
        known, where = self._outcomes.get(number, ((), 0))
        if self.token != "{" and (known or not number):
            return known
        self.expect(self.token == "{", f"{{ before the payoffs, as outcome {number} is new")
        payoffs = tuple([self._number("a payoff for each player") for _ in self._names])
        self.expect(self.token == "}", f"}} after {len(payoffs)} payoff{'s' * (len(payoffs) > 1)}")
        if not number and any(payoffs):
            raise self.error("outcome 0 means none, so it cannot have payoffs. Number it from 1", began)
        if known and known != payoffs:
            raise self.error(
                f"outcome {number} has other payoffs here than on line {self.line(where)}. "
                "Make them the same, or give this outcome a number of its own",
                began,
            )
        return self._outcomes.setdefault(number, (payoffs, began))[0]

    def _number(self, what: str) -> Exact:
        self.check(bool(NUMBER.fullmatch(self.token)), what)
        try:
            number = parse_number(self.token)
        except InputError as error:
            raise self.error(str(error).rstrip(".")) from None
        self.advance()
        return read_number(number)[0]
