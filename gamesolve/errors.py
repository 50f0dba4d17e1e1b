"""Everything that the library raises or warns of."""

import errno
from collections.abc import Iterable


class GameSolveError(Exception):
    """The base of every error. The message is a sentence that names the cause and the cure."""


class InputError(GameSolveError, ValueError):
    """A name, option, move, file or path is wrong."""


class RulesError(GameSolveError):
    """A game's rules break the protocol, or raised an exception."""


class UnsupportedError(GameSolveError):
    """The question cannot be answered soundly for this game."""


class LimitError(GameSolveError):
    """A stated limit was reached."""


class GameSolveWarning(UserWarning):
    """The answer stands, but something deserves attention."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that suggests the nearest known word; empty if none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(word, list(known), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def disk_error(error: OSError, purpose: str, cure: str) -> GameSolveError:
    """A full disk is a limit; any other failure to write is a bad path."""
    kind = LimitError if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else InputError
    return kind(f"Cannot {purpose}: {error.strerror or error}. {cure}")


def missing_extra(extra: str, purpose: str) -> InputError:
    """The error for an optional dependency that is not installed."""
    return InputError(
        f'{purpose} needs the "{extra}" extra. In a copy of gamesolve, run: pip install ".[{extra}]" '
        f"(which installs gamesolve[{extra}])."
    )
