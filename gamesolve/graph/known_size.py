"""Refusing a game before it is explored, where its own count of its states shows that it cannot fit."""

from math import log10

from gamesolve.graph.limits import TooManyStates, machine_memory
from gamesolve.rules.blame import Fault, blaming, brief
from gamesolve.rules.hooks import hook
from gamesolve.rules.policies import any_move_alike
from gamesolve.rules.rulebook import Rulebook

# Less than any way of listing and solving a graph takes, so that what might fit is never refused.
_LEAST_BYTES_PER_STATE, _LEAST_BYTES_PER_MOVE = 100, 4
_ALWAYS_FITS = 10**8


def check_known_size(rules: Rulebook, state: object, max_states: int | None) -> None:
    """Raise `TooManyStates` if the game's `size_at_least` puts the graph from `state` past a limit."""
    size_at_least = rules.hook("size_at_least")
    if not size_at_least:
        return
    # A seat that plays at random reaches all that a free one does.
    fixed = frozenset(
        seat for seat, fixed_policy in rules.fixed_policies.items() if fixed_policy is not any_move_alike
    )
    with blaming(state):
        match size_at_least(state, fixed):
            case (int(states), int(moves)):
                needed = states * _LEAST_BYTES_PER_STATE + moves * _LEAST_BYTES_PER_MOVE
            case other:
                raise Fault(f"`size_at_least` returned {brief(other)}. Return (states, moves) as integers.")
    if needed > _ALWAYS_FITS and needed > machine_memory():
        size = f"{_count(states)} states" + f" and {_count(moves)} moves" * (moves > 25 * states)
        limit, cure = f"this machine's {machine_memory() / 1e9:.1f} GB can hold", "Choose a smaller game."
    elif max_states is not None and states > max_states:
        size = f"{_count(states)} states"
        limit, cure = f"the limit of {max_states:,}", "Choose a smaller game, or raise --max-states."
    else:
        return
    if hook(rules.game, "shortcuts"):
        cure += (
            " Its shortcut lists no states, but --solver, --fix or a variant of the rules can rule that out."
        )
    raise TooManyStates(f"The game has at least {size}, which is more than {limit}. {cure}")


def _count(number: int) -> str:
    return f"{number:,}" if number < 10**21 else f"10^{int(log10(number) - 1e-9)}"
