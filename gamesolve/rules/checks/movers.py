"""Whether `canonical` keeps the turn with the same seat. Unlike its other duties, that is cheap to check."""

from collections.abc import Callable
from typing import Any

from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.checks.snapshot import standing_text
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import Rulebook


def checked_canonical(rules: Rulebook) -> Callable[[Any], Any]:
    """The game's `canonical`, made to raise `Fault` whenever it changes the mover."""
    canonical, turn = rules.canonical, rules.turn
    assert canonical
    if not turn:
        return canonical

    def checked(state: AnyState) -> Any:
        representative = canonical(state)
        if representative is not state:
            try:
                same_mover = turn(state) == turn(representative)
            except Exception:
                same_mover = False  # `turn` need not work on a finished state
            if not same_mover and (fault := _standing_fault(rules, Position(state, None), representative)):
                raise fault
        return representative

    return checked


def other_game(representative: AnyState, how: str) -> Fault:
    """The fault of a representative that differs from its state. `how` is a clause that says in what."""
    return Fault(
        f"`canonical` gives {brief(representative)}, which is another game and may have another "
        f"value: {how}. Merge only states that are symmetric, or remove `canonical`."
    )


def _standing_fault(rules: Rulebook, position: Position, representative: AnyState) -> Fault | None:
    if representative == position.state:
        return None
    here, there = rules.stage(*position), rules.stage(representative, position.seat)
    if (here.mover, here.payoffs) == (there.mover, there.payoffs):
        return None
    change = "it changes the mover, as " * (here.payoffs is there.payoffs is None)
    at = f"at {brief(position.state)} play {standing_text(here)}"
    return other_game(representative, f"{change}{at}, and there it {standing_text(there)}")
