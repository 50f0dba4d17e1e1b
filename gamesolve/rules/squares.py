"""The hook `squares_to_click`, which ties a move to places in the text of `show`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, NamedTuple

from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.hooks import hook
from gamesolve.rules.signatures import signature_of
from gamesolve.rules.source import own_names_used

SQUARES_HOOK: Final = "squares_to_click"

_FORM = "Return a list of (line, column) pairs, such as [(0, 2)], or [] for a move that has no square."


class Square(NamedTuple):
    """A block of characters in a text."""

    lines: range
    columns: range


def squares_hook(game: object) -> Callable[[Any, Any], Any] | None:
    """The hook, if the game has it. A member of that name that serves the game's own ends is not it."""
    method = hook(game, SQUARES_HOOK)
    if method is None or SQUARES_HOOK in own_names_used(game, but_in=SQUARES_HOOK) or _is_outdated(game):
        return None
    try:
        signature_of(method).bind("state", "move")
    except (TypeError, ValueError):
        return None
    return method


def _is_outdated(game: object) -> bool:
    """Whether it is a bundled game's, in a subclass that has a board or moves of its own."""
    classes = type(game).__mro__
    place = next((place for place, kind in enumerate(classes) if SQUARES_HOOK in vars(kind)), 0)
    overrides = any(vars(kind).keys() & {"show", "start", "moves", "moves_for"} for kind in classes[:place])
    return overrides and classes[place].__module__.startswith("gamesolve.")


def read_squares(written: object, shown: str) -> list[Square]:
    """What the hook returned, if all of it lies within the text. Else raises `Fault`."""
    if written is None:
        return []
    if not isinstance(written, Iterable):
        raise Fault(f"`{SQUARES_HOOK}` returned {brief(written)}. {_FORM}")
    lines, squares = shown.split("\n"), []
    for pair in written:
        spans = list(map(_span, pair)) if isinstance(pair, Sequence) and len(pair) == 2 else [None, None]
        if spans[0] is None or spans[1] is None:
            raise Fault(
                f"`{SQUARES_HOOK}` gave {brief(pair)} as a square. {_FORM} Either number may be a range."
            )
        square = Square(spans[0], spans[1])
        if reason := _why_off_the_board(square, lines):
            raise Fault(
                f"`{SQUARES_HOOK}` gave {brief(pair)}, which is off the board: {reason}. "
                "Count the lines of `show`, and the characters of a line, from 0."
            )
        squares.append(square)
    return squares


def _span(written: Any) -> range | None:
    if isinstance(written, range):
        return written if written and written.step == 1 else None
    return range(written, written + 1) if hasattr(written, "__index__") else None


def _why_off_the_board(square: Square, lines: Sequence[str]) -> str | None:
    if square.lines.start < 0 or square.lines.stop > len(lines):
        return f"the lines are 0 to {len(lines) - 1}"
    # An empty square at the end of a line may have been stripped, so the longest line sets the edge.
    width = max(map(len, lines))
    if square.columns.start < 0 or square.columns.stop > width:
        return f"the columns are 0 to {width - 1}"
    return None
