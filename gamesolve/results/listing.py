"""The positions of a solved game as rows: filtered, sorted, and made one at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, Final, TypeVar

from gamesolve.errors import InputError, did_you_mean
from gamesolve.results.choices import Choices
from gamesolve.results.display import view
from gamesolve.results.records import Figures, PositionRow
from gamesolve.results.scoring import scoring_of
from gamesolve.results.seats import by_seat_number
from gamesolve.results.solved_graph import Ranks, SolvedGraph
from gamesolve.results.table import Table
from gamesolve.results.verdict import Result, Verdict
from gamesolve.rules.blame import blame
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import CHANCE, SIMULTANEOUS, AnyState, Turn
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE, check_seat
from gamesolve.solvers.evaluation import Evaluation

ORDERS: Final = ("plies", "value", "state")

_Answer = TypeVar("_Answer")

_TURNS: Final[dict[int, Turn]] = {CHANCE_NODE: CHANCE, SIMULTANEOUS_NODE: SIMULTANEOUS}
_NAMES: Final = {
    **{result: result.label for result in (Result.WIN, Result.LOSS, Result.TIE)},
    Result.SOLVED: Result.WIN.label,
    Result.UNSOLVED: Result.LOSS.label,
    Result.ENDLESS: "draw",
}
RESULTS: Final = tuple(dict.fromkeys(_NAMES.values()))

MOST_EXAMINED: Final = 50_000
"""How many positions a preview looks through for its rows."""


class PreviewCutShort(Exception):
    """There are more positions than a preview looks through."""


class PositionRows(Iterator[PositionRow]):
    """An iterator of rows, which a notebook shows as a table without using any of them up."""

    def __init__(self, listing: "Listing", rows_among: Callable[[int | None], Iterator[PositionRow]]) -> None:
        self._listing, self._rows_among, self._rows = listing, rows_among, rows_among(None)

    def __next__(self) -> PositionRow:
        return next(self._rows)

    def __repr__(self) -> str:
        return "<An iterator of positions>"

    def _repr_html_(self) -> str:
        return view("positions_html")(self._listing, self._rows_among(MOST_EXAMINED))


class Listing:
    """The unfinished positions that play can reach from one, itself included."""

    def __init__(self, table: Table, line: Line) -> None:
        self.solved = solved = SolvedGraph(table, line)
        self.kind = scoring_of(table).kind
        self.words = Verdict(kind=self.kind, value=None, endless=None)
        self._rules = solved.rules
        self._result = lru_cache(100_000)(self._find_result)
        self._value = lru_cache(100_000)(self._find_value)

    def nodes(self) -> Iterator[int]:
        """Nearest first."""
        graph, root = self.solved.graph, self.solved.position(0)
        # The first position is kept as it was given, so play may come back to it in another guise.
        twin = graph.node(self._rules.representative(root)) if self._rules.canonical else None
        return (
            node
            for node, mover in enumerate(graph.movers)
            if mover != FINISHED_NODE and (node != twin or not node)
        )

    def result(self, node: int) -> Result | None:
        """What is sure to happen to the mover."""
        return self._result(self.solved.grade(node), self.solved.mover(node))

    def rows(
        self,
        *,
        result: str | None = None,
        plies: int | None = None,
        unique: bool = False,
        to_move: int | str | None = None,
        sort: str | None = None,
        reverse: bool = False,
        limit: int | None = None,
    ) -> Iterator[PositionRow]:
        """As `Solution.positions`. Bad input is refused at once, and not at the first row."""
        self._check(result, sort, plies=plies, limit=limit)
        solved, timed = self.solved, unique and plies is not None
        tests: list[Callable[[int], bool]] = []
        if to_move is not None:
            wanted = self._mover_named(to_move)
            tests.append(lambda node: self._mover(node) == wanted or self._is_anyones(wanted))
        if plies is not None:
            tests.append(lambda node: solved.grades[solved.grade(node)].plies == plies)
        if result is not None:
            tests.append(lambda node: _NAMES.get(self.result(node)) == result)  # type: ignore[arg-type]
        if unique:
            tests.append(lambda node: sum(map(len, self._ranks(node, timed) or ())) == 1)

        def matching(nodes: Iterable[int]) -> Iterable[int]:
            for test in tests:
                nodes = filter(test, nodes)
            return nodes

        ordered = self._sorted(list(matching(self.nodes())), sort, reverse) if sort or reverse else None

        def rows_among(most: int | None) -> Iterator[PositionRow]:
            nodes = matching(_at_most(most, self.nodes())) if ordered is None else ordered
            return (self._row(node, timed) for node in islice(nodes, limit))

        return PositionRows(self, rows_among)

    def _check(self, result: str | None, sort: str | None, **counts: object) -> None:
        for name, given, known in (("result", result, RESULTS), ("sort", sort, ORDERS)):
            if given is not None and given not in known:
                hint = did_you_mean(str(given), known)
                raise InputError(f"--{name} is {given!r}, not one of {', '.join(known)}.{hint}")
        for name, count in counts.items():
            if count is not None and (type(count) is not int or count < 0):
                raise InputError(f"--{name} is {count!r}, but it must be a whole number, 0 or more.")
        if result and not self.words.has_winners:
            raise InputError(
                "Nobody wins or loses this game: each player has payoffs of their own. "
                "Leave out --result, and try --sort value."
            )

    def _mover_named(self, name: int | str) -> int:
        if name in _TURNS.values():
            return CHANCE_NODE if name == CHANCE else SIMULTANEOUS_NODE
        (seat,) = by_seat_number(self._rules, {name: None})
        check_seat(seat, self._rules.players)
        return seat

    def _is_anyones(self, mover: int) -> bool:
        return mover >= 0 and self.solved.graph.merged

    def _mover(self, node: int) -> int:
        return self.solved.seat(node) or 0 if self.solved.graph.merged else self.solved.mover(node)

    def _ranks(self, node: int, timed: bool) -> Ranks:
        """`timed` keeps only the moves that take as long as best play does."""
        solved = self.solved
        ranks = solved.ranks(node) if solved.mover(node) >= 0 else None
        if not (ranks and timed):
            return ranks
        prospects, plies = solved.prospects(node), solved.grades[solved.grade(node)].plies
        return [[place for rank in ranks for place in rank if prospects[place].plies == plies]]

    def _sorted(self, nodes: list[int], sort: str | None, reverse: bool) -> list[int]:
        """Positions that lack the figure come last either way."""
        solved = self.solved
        if sort is None:
            return nodes[::-1]
        if sort == "state":
            try:
                return sorted(nodes, key=lambda node: _comparable(solved.graph.states[node]), reverse=reverse)
            except TypeError:
                from natsort import natsorted

                return natsorted(nodes, key=self.shown, reverse=reverse)

        def figure(node: int) -> Any:
            found = solved.grades[solved.grade(node)]
            return found.plies if sort == "plies" else found.value and found.value[max(solved.mover(node), 0)]

        known = sorted((node for node in nodes if figure(node) is not None), key=figure, reverse=reverse)
        return known + [node for node in nodes if figure(node) is None]

    def grundy(self, row: PositionRow) -> int | None:
        """The Sprague-Grundy value of a row's position, if it has one."""
        return Choices.at(self.solved.table, Line(row.position, None, self._rules.nothing)).grundy

    def shown(self, node: int) -> str:
        state = self.solved.graph.states[node]
        return _asking(state, self._rules.show, state)

    def _row(self, node: int, timed: bool) -> PositionRow:
        solved, rules = self.solved, self._rules
        position, mover, grade = solved.position(node), self._mover(node), solved.grade(node)
        state, best = position.state, None
        if ranks := self._ranks(node, timed):
            moves = _asking(state, rules.stage, *position).moves
            best = _asking(state, rules.labels, state, [moves[place] for rank in ranks for place in rank])
        top_ranked = len(ranks[0]) if ranks else 0
        all_lose_alike = self.result(node) is Result.LOSS and top_ranked == len(solved.graph.edges(node))
        return PositionRow(
            state=_asking(state, rules.show, state),
            to_move=_TURNS.get(mover, mover),
            value=self._value(grade, mover if solved.graph.merged else 0),
            plies=solved.grades[grade].plies,
            best_moves=best,
            position=position._replace(state=rules.own_copy(state)),
            result=self.result(node),
            top_ranked=0 if all_lose_alike else top_ranked,
        )

    def _find_value(self, grade: int, turn: int) -> Figures | None:
        value = self.solved.grades[grade].value
        return self.solved.table.figures(value and (*value[-turn:], *value[:-turn]))

    def _find_result(self, grade: int, mover: int) -> Result | None:
        found: Any = self.solved.grades[grade]
        if mover < 0 and self._rules.players > 1:
            return None
        if self._rules.reward and found.endless_probability != 1:
            found = Evaluation.sure(found.value, None) if found.certain else Evaluation(value=None)
        return Verdict.of(found, self.kind).result_for(max(mover, 0))


def _at_most(most: int | None, nodes: Iterator[int]) -> Iterator[int]:
    yield from islice(nodes, most)
    if next(nodes, None) is not None:
        raise PreviewCutShort


def _asking(state: AnyState, question: Callable[..., _Answer], *arguments: object) -> _Answer:
    """As `blaming`, which costs too much to enter for every row."""
    try:
        return question(*arguments)
    except Exception as error:
        raise blame(error, state) from error


def _comparable(state: AnyState) -> Any:
    """Sets compare by inclusion, which would leave a list unsorted without a word."""
    if isinstance(state, frozenset):
        return len(state), sorted(map(_comparable, state))
    return tuple(map(_comparable, state)) if isinstance(state, tuple) else state
