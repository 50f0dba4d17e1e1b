"""The general form of a save: a record for each position, in compressed buckets by hash.

The file `records` holds a zlib stream for each of the layout's `buckets`, and `index` holds their offsets, as
little-endian 64-bit integers. A stream is a JSON object from a position's key to its figures. The key is the
16-byte BLAKE2b digest of `identity((state, seat))`, without the seat if `seats_alike`. As a number, modulo
`buckets`, it gives the bucket. In a strategy, moves are numbered in the order of their `identity`.
"""

import json
import struct
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate
from typing import Any

import attrs

from gamesolve.files.saves.checked_files import CheckedFiles
from gamesolve.files.saves.values import decoded, encoded, identity
from gamesolve.progress import report_progress
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.table import Table
from gamesolve.rules.blame import blaming
from gamesolve.rules.protocol import Opening, Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.renumbering import moved, names_moves, renumbered

_PER_BUCKET = 200
_FIELDS = [field.name for field in attrs.fields(Evaluation)]


def write_records(table: Table, files: CheckedFiles) -> dict[str, Any]:
    """With no graph, as after a shortcut, only the first position and those next to it are kept."""
    rules, answers = table.problem.rules, table.answers
    count, positions = _positions(table)
    buckets: list[list[str]] = [[] for _ in range(count // _PER_BUCKET + 1)]
    for done, position in enumerate(positions):
        with blaming(position.state):
            key = _key(position, answers.seats_alike)
            if (record := _record(rules, answers, position)) is not None:
                buckets[int(key, 16) % len(buckets)].append(f'"{key}":{json.dumps(record)}')
        if not done % 5000:
            report_progress("Saving states", done, count)
    packed = [zlib.compress(f"{{{','.join(bucket)}}}".encode()) for bucket in buckets]
    ends = [0, *accumulate(map(len, packed))]
    files.write("records", b"".join(packed))
    files.write("index", struct.pack(f"<{len(ends)}Q", *ends))
    return {
        "kind": "records",
        "seats_alike": answers.seats_alike,
        "buckets": len(buckets),
        "files": {"records": ends[-1], "index": 8 * len(ends)},
    }


class Records:
    """What `write_records` wrote, read a bucket at a time."""

    def __init__(self, rules: Rulebook, files: CheckedFiles, layout: dict[str, Any]) -> None:
        self._rules, self._alike = rules, bool(layout["seats_alike"])
        self._record = record_finder(files, layout)

    def answers(self) -> Answers:
        """The saved positions' answers, without the figures that the manifest holds."""
        return Answers(
            evaluate=self._evaluate,
            remark=lambda position: Remarks(**dict(decoded(self._find(position)[1].get("remarks", [])))),
            seats=self._seats,
            seats_alike=self._alike,
        )

    def _evaluate(self, position: Position) -> Evaluation | None:
        solved, record = self._find(position)
        if not record:
            return None
        evaluation = Evaluation(**{name: decoded(record.get(name)) for name in _FIELDS})
        if names_moves(evaluation):
            evaluation = moved(evaluation, _sorted_places(self._rules, solved))
            evaluation = renumbered(evaluation, self._rules, solved, position)
        return evaluation.rotated(position.seat or 0) if self._alike else evaluation

    def _seats(self, state: object) -> Sequence[int]:
        if self._alike:
            return tuple(self._find(Position(state, 0))[1].get("seats", ()))
        return [seat for seat in range(self._rules.players) if self._find(Position(state, seat))[1]]

    def _find(self, position: Position) -> tuple[Position, dict[str, Any]]:
        for candidate in (position, self._rules.representative(position)):
            if record := self._record(candidate):
                return candidate, record
        return position, {}


def record_finder(files: CheckedFiles, layout: dict[str, Any]) -> Callable[[Position], dict[str, Any]]:
    """What gives the record of a position, which is empty if none was saved."""

    @lru_cache(64)
    def bucket(number: int) -> Any:
        start, stop = struct.unpack("<2Q", files.read("index", 8 * number, 8 * number + 16))
        return json.loads(zlib.decompress(files.read("records", start, stop)))

    def record(position: Position) -> dict[str, Any]:
        key = _key(position, bool(layout["seats_alike"]))
        return bucket(int(key, 16) % layout["buckets"]).get(key) or {}

    return record


def _positions(table: Table) -> tuple[int, Iterable[Position]]:
    rules, root = table.problem.rules, table.problem.root
    if (graph := table.answers.graph) is not None:
        return len(graph), map(graph.position, range(len(graph)))
    moves = rules.stage(*root).moves
    near = [root, *(rules.play(root, move) for move in (moves if len(moves) <= MOST_LISTED_MOVES else ()))]
    return len(near), [each._replace(seat=0) if table.answers.seats_alike else each for each in near]


def _key(position: Position, seats_alike: bool) -> str:
    seat = "opening" if isinstance(position, Opening) else None if seats_alike else position.seat
    text = identity((position.state, seat))
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).hexdigest()


def _record(rules: Rulebook, answers: Answers, position: Position) -> dict[str, Any] | None:
    if (evaluation := answers.evaluate(position)) is None:
        return None
    if names_moves(evaluation):
        stage = rules.stage(*position)
        if not stage.options and len(stage.moves) > MOST_LISTED_MOVES and answers.graph is None:
            return None
        orders = _sorted_places(rules, position)
        evaluation = moved(evaluation, [sorted(range(len(order)), key=order.__getitem__) for order in orders])
    figures = {name: getattr(evaluation, name) for name in _FIELDS}
    if answers.grundy and evaluation.grundy is None:
        figures["grundy"] = answers.grundy(position)
    if answers.seats and answers.seats_alike:
        figures["seats"] = tuple(answers.seats(position.state))
    if answers.remark and (remarks := answers.remark(position)) != Remarks():
        figures["remarks"] = attrs.asdict(remarks, recurse=False)
    return {name: encoded(each) for name, each in figures.items() if each is not None}


def _sorted_places(rules: Rulebook, position: Position) -> list[list[int]]:
    """Each seat's moves in an order that is the same in every run, which that of `moves` need not be."""
    stage = rules.stage(*position)
    orders = [
        sorted(range(len(own)), key=list(map(identity, own)).__getitem__)
        for own in stage.options or [stage.moves]
    ]
    return orders if stage.options else orders * rules.players
