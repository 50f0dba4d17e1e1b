"""How far exploring may go on this machine."""

from functools import cache

from gamesolve.cgroups import memory_limit
from gamesolve.errors import LimitError
from gamesolve.rules.rulebook import ROLL_WITH_DICE

MOST_NODES = 2**31 - 2
DEFAULT_MAX_STATES = 2_000_000_000
"""For layers, which spill to disk."""
LEAST_BYTES_PER_STATE = 130
"""In a compiled graph."""

_BYTES_PER_STATE = 1000
_ALWAYS_FITS = 50_000
_USABLE_SHARE = 0.6
_MOVES_THAT_SUGGEST_DICE = 200
_ADVICE = (
    "If the game is infinite, make `outcome` end it. If it is only large, keep no more in a state than the "
    "future depends on, merge symmetric states with `canonical`, or declare a `tier`"
)


class TooManyStates(LimitError):
    """A game has more states than the limit that was set, or than memory can hold."""


@cache
def machine_memory() -> int:
    """The bytes that this process may hope to use, inside a container too."""
    import psutil

    limits: list[int] = [psutil.virtual_memory().total, *filter(None, [memory_limit()])]
    if hasattr(psutil, "RLIMIT_AS") and (address_space := psutil.Process().rlimit(psutil.RLIMIT_AS)[0]) > 0:
        limits.append(address_space)
    return min(limits)


def most_states(max_states: int | None, bytes_per_state: int = _BYTES_PER_STATE) -> int:
    """With no limit given, the machine's memory sets one."""
    return max_states or machine_memory() // bytes_per_state


def check_size(states: int, max_states: int | None, bytes_per_state: int = _BYTES_PER_STATE) -> None:
    """Stop a search that has met too many states."""
    if max_states is None and states > _ALWAYS_FITS:
        max_states = most_states(None, bytes_per_state)
    if max_states is not None and states > max_states:
        raise TooManyStates(
            f"The game has more than {max_states:,} states, which is the limit. "
            f"{_ADVICE}; or raise --max-states."
        )


def check_memory(states: int, moves_with_chance: int = 0) -> None:
    """Stop a search whose states are so big, or have so many moves, that memory will run out first.

    `moves_with_chance` counts the moves so far, if some of them are chance's.
    """
    import psutil

    used = psutil.Process().memory_info().rss
    if used > _USABLE_SHARE * machine_memory() or states > MOST_NODES:
        is_wide = moves_with_chance > _MOVES_THAT_SUGGEST_DICE * states
        advice = f"Its moves are far more than its states. {ROLL_WITH_DICE}" if is_wide else f"{_ADVICE}."
        raise LimitError(
            f"After {states:,} states the game fills {used / 1e9:.1f} GB, which is the limit on this "
            f"machine. {advice}"
        )
