"""Lines of play: following moves that are given by value or by label."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from attrs import frozen

from gamesolve.errors import InputError
from gamesolve.rules.blame import blaming, brief, line_text
from gamesolve.rules.hooks import hook
from gamesolve.rules.mutable.frozen import thawed
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.protocol import AnyMove, Position, plain_text
from gamesolve.rules.rulebook import FINISHED_NODE, Rulebook, Stage

_MOST_LISTED = 20


@frozen
class Line:
    """Where some moves led, and what they scored on the way."""

    position: Position
    labels: tuple[str, ...] | None
    """None if play was taken up at a given state."""
    scored: Payoffs
    weight: Exact = 1
    """The discount on whatever comes next."""

    @classmethod
    def from_start(cls, rules: Rulebook) -> "Line":
        """The line of no moves."""
        return cls(rules.start(), (), rules.nothing)

    def extended(self, rules: Rulebook, mover: int, move: AnyMove, label: str) -> "Line":
        """This line and one more move."""
        scored = self.scored
        if rules.reward:
            points = rules.scored_by(self.position.state, move, mover)
            scored = tuple(so_far + self.weight * each for so_far, each in zip(scored, points, strict=True))
        labels = None if self.labels is None else (*self.labels, label)
        following = rules.play(self.position, move)
        return Line(
            following, labels, scored, self.weight * rules.discount_on(self.position, move, following)
        )


class Said(str):
    """A move as a player would say it, for the game's `read_move` if it has one."""

    __slots__ = ()


def as_said(text: str) -> tuple[Said, ...]:
    """The moves of a list with commas between them."""
    return tuple(Said(piece.strip()) for piece in text.split(",") if piece.strip())


def follow(rules: Rulebook, line: Line, moves: str | Iterable[Any]) -> Line:
    """Play moves or labels in turn. A string is a list of labels with commas between them."""
    pieces = isinstance(moves, str)
    pending = list(moves.split(",") if isinstance(moves, str) and moves.strip() else () if pieces else moves)
    while pending:
        with blaming(line.position.state, lambda line=line: line.labels):  # type: ignore[misc]
            stage = rules.stage(*line.position)
            labels = rules.stage_labels(line.position.state, stage)
            if pieces:
                number, count = _first_move(pending, stage.moves, labels)
            elif isinstance(pending[0], Said) and stage.moves and hook(rules.game, "read_move"):
                number, count = _read_by_game(rules, line, stage, pending[0]), 1
            else:
                number, count = find_move(rules.held_move(pending[0]), stage.moves, labels), 1
            if number is None:
                raise _illegal(pending[0], stage, labels, line)
            del pending[:count]
            line = line.extended(rules, stage.mover, stage.moves[number], labels[number])
    return line


def _read_by_game(rules: Rulebook, line: Line, stage: Stage, said: Said) -> int:
    state, read_move = line.position.state, rules.hook("read_move")
    assert read_move
    if (move := read_move(state, str(said))) is not None and move in stage.moves:
        return stage.moves.index(move)
    first = stage.moves[: _MOST_LISTED + 1]
    describe = rules.hook("describe")
    phrases = [str(describe(state, each)) for each in first] if describe else rules.labels(state, first)
    raise InputError(
        f"{str(said)!r} cannot be said at {', '.join(rules.show(state).splitlines())}. The moves there are: "
        f"{'; '.join(phrases[:_MOST_LISTED])}{'; and more' * (len(first) > _MOST_LISTED)}."
    )


def find_move(wanted: object, moves: Sequence[object], labels: Sequence[str]) -> int | None:
    """Which move is meant. Case, spaces, brackets and quotes may differ where that leaves no doubt."""
    number = _as_named(wanted, moves, labels)
    return _by_entries(wanted, moves, labels) if number is None else number


def _first_move(
    pieces: Sequence[str], moves: Sequence[object], labels: Sequence[str]
) -> tuple[int | None, int]:
    """The move that the first pieces name, and how many they are: a name may hold commas itself."""
    if pieces[0] in labels:
        return labels.index(pieces[0]), 1
    most = 1 + max((name.count(",") for name in chain(labels, map(plain_text, moves))), default=0)
    for find in (_as_named, _by_entries):
        found = (
            (number, count)
            for count in range(1, min(len(pieces), most) + 1)
            if (number := find(",".join(pieces[:count]), moves, labels)) is not None
        )
        if first := next(found, None):
            if find is _by_entries and (second := next(found, None)):
                raise InputError(
                    f"{','.join(pieces[: second[1]])!r} could begin with the move {labels[first[0]]} or "
                    f"{labels[second[0]]}. Write the moves with their brackets."
                )
            return first
    return None, 0


def _as_named(wanted: object, moves: Sequence[object], labels: Sequence[str]) -> int | None:
    if isinstance(wanted, str) and wanted in labels:
        return labels.index(wanted)
    if wanted in moves:
        return moves.index(wanted)
    text = _loose(plain_text(wanted))
    for names in (labels, map(plain_text, moves)):
        matches = [number for number, name in enumerate(names) if _loose(name) == text]
        if matches:
            return matches[0] if len(matches) == 1 else None
    return None


def _by_entries(wanted: Any, moves: Sequence[Any], labels: Sequence[str]) -> int | None:
    """The one tuple with these entries, as 1,1 or [1 1] is for (1, 1)."""
    if not isinstance(wanted, str | list | tuple):
        return None
    text = plain_text(wanted)
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return None
    entries = _entries(text)
    matches = [
        number
        for number, (move, label) in enumerate(zip(moves, labels, strict=True))
        if isinstance(thawed(move), tuple | list) and entries == _own_entries(move, label)
    ]
    return matches[0] if entries and len(matches) == 1 else None


def _own_entries(move: tuple[object, ...], label: str) -> list[str] | None:
    """None if the label has other coordinates, as r2c2 has for (1, 1): then 1,1 could mean either."""
    entries, in_label = _entries(plain_text(tuple(thawed(move)))), re.findall(r"\d+", label)
    return None if len(in_label) > 1 and in_label != re.findall(r"\d+", " ".join(entries)) else entries


def _entries(text: str) -> list[str]:
    return re.findall(r"""[^\s,()\[\]'"]+""", text.casefold())


def place_among(move: object, labels: Sequence[str]) -> int:
    """Which of one player's own moves is meant, where only their labels are known."""
    if (place := find_move(move, labels, labels)) is None:
        raise InputError(f"{move!r} is not a move of that player. The moves are {listed(labels)}.")
    return place


def listed(labels: Sequence[str]) -> str:
    """Labels for a message, cut short if there are many."""
    separator = "; " if any("," in label for label in labels[:_MOST_LISTED]) else ", "
    more = f" and {len(labels) - _MOST_LISTED:,} more" if len(labels) > _MOST_LISTED else ""
    return separator.join(labels[:_MOST_LISTED]) + more


def _loose(text: str) -> str:
    return "".join(text.split()).casefold()


def _illegal(wanted: object, stage: Stage, labels: Sequence[str], line: Line) -> InputError:
    where = f"at the state {brief(line.position.state)}" if line.labels is None else line_text(line.labels)
    if stage.mover == FINISHED_NODE:
        return InputError(f"The game is over {where}, so {wanted!r} cannot be played.")
    return InputError(f"{wanted!r} is not a legal move {where}. The moves there are {listed(labels)}.")
