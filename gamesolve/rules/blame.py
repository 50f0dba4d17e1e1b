"""Errors that point at the place in a game where things went wrong."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from gamesolve.errors import GameSolveError, RulesError

_FRAMEWORK = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
_BUNDLED_GAMES = _FRAMEWORK + "games" + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
_LONGEST_LINE = 40


class Fault(RulesError):
    """A broken rule, raised where the state and the moves that led to it are not known."""


def brief(value: object, width: int = 200) -> str:
    """A value's `repr`, cut short if it is long."""
    try:
        text = repr(value)
    except Exception:
        text = f"<{type(value).__name__}>"
    return text if len(text) <= width else text[: width - 3] + "..."


def line_text(labels: Sequence[str]) -> str:
    """Where a line of play ends, in words."""
    if not labels:
        return "at the start"
    if len(labels) <= _LONGEST_LINE:
        return f"after the move{'s' * (len(labels) > 1)} {', '.join(labels)}"
    half = _LONGEST_LINE // 2
    return f"after the {len(labels):,} moves {', '.join([*labels[:half], '...', *labels[-half:]])}"


def plugin_exception(error: BaseException) -> str:
    """An exception, with the file and line of the innermost frame that is the plugin's own."""
    from traceback import extract_tb

    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    frames = [frame for frame in extract_tb(error.__traceback__) if _is_plugin(frame.filename)]
    if not frames:
        return what
    own = [
        frame for frame in frames if frame.filename == frames[0].filename or "-packages" not in frame.filename
    ]
    return f"{what} (in {own[-1].name}, {own[-1].filename}, line {own[-1].lineno})"


def _is_plugin(filename: str) -> bool:
    if filename.startswith(_FRAMEWORK):
        return filename.startswith(_BUNDLED_GAMES)
    standard = filename.startswith(_STANDARD_LIBRARY) and "-packages" not in filename
    return not standard and not filename.startswith(("<frozen", "<attrs"))


def blame(error: Exception, state: object, line: Sequence[str] | None = None) -> Exception:
    """The error to raise for something that went wrong at a state."""
    if isinstance(error, MemoryError | GameSolveError) and not isinstance(error, Fault):
        return error
    cause = str(error) if isinstance(error, Fault) else f"The game raised {plugin_exception(error)}."
    where = "" if line is None else f", {line_text(line)}"
    blamed = RulesError(f"{cause} This happened at the state {brief(state)}{where}.")
    blamed.__cause__ = error
    return blamed


@contextmanager
def blaming(state: object, line: Callable[[], Sequence[str] | None] = lambda: None) -> Iterator[None]:
    """Turn whatever the game's own code raises inside the block into a `RulesError` that names the state."""
    try:
        yield
    except Exception as error:
        blamed = blame(error, state, line())
        raise blamed from blamed.__cause__
