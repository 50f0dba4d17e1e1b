"""Lines of play: following moves that are given by value or by label."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import frozen

from gamesolve.errors import InputError
from gamesolve.rules.blame import blaming, brief, line_text
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.protocol import Position, plain_text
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
        return cls(rules.start(), (), rules.nothing)

    def extended(self, rules: Rulebook, mover: int, move: Any, label: str) -> "Line":
        scored = self.scored
        if rules.reward:
            points = rules.scored_by(self.position.state, move, mover)
            scored = tuple(so_far + self.weight * each for so_far, each in zip(scored, points, strict=True))
        labels = None if self.labels is None else (*self.labels, label)
        return Line(rules.play(self.position, move), labels, scored, self.weight * rules.discount)


def follow(rules: Rulebook, line: Line, moves: str | Iterable[Any]) -> Line:
    """Play moves or labels in turn. A string is a list of labels with commas between them."""
    pieces = isinstance(moves, str)
    pending = list(moves.split(",") if isinstance(moves, str) and moves.strip() else () if pieces else moves)
    while pending:
        with blaming(line.position.state, lambda line=line: line.labels):  # type: ignore[misc]
            stage = rules.stage(*line.position)
            labels = rules.stage_labels(line.position.state, stage)
            # Labels may hold commas themselves, so a piece that names no move is tried with those after it.
            for count in range(1, len(pending) + 1 if pieces else 2):
                number = find_move(",".join(pending[:count]) if pieces else pending[0], stage.moves, labels)
                if number is not None:
                    break
            if number is None:
                raise _illegal(pending[0], stage, labels, line)
            del pending[:count]
            line = line.extended(rules, stage.mover, stage.moves[number], labels[number])
    return line


def find_move(wanted: Any, moves: Sequence[Any], labels: Sequence[str]) -> int | None:
    """Which move is meant. Case and spaces may differ where that leaves no doubt."""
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
