"""Whether `canonical` keeps the turn with the same seat. Unlike its other duties, that is cheap to check."""

from collections.abc import Callable
from random import Random
from typing import Any

from gamesolve.rules.blame import Fault, blame, brief
from gamesolve.rules.checks.snapshot import standing_text
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook, Stage
from gamesolve.rules.state_size import GrowthLimit

_PLAYS = 4
_LONGEST_PLAY = 100


def checked_canonical(rules: Rulebook) -> Callable[[Any], Any]:
    """The game's `canonical`, made to raise `Fault` whenever it changes the mover."""
    canonical, turn = rules.canonical, rules.turn
    assert canonical
    if not turn:
        return canonical

    def checked(state: Any) -> Any:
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


def check_random_plays(rules: Rulebook, line: Line) -> None:
    """Raise a `RulesError` if `canonical` changes the mover or the payoffs on one of a few seeded plays."""
    if not rules.canonical:
        return
    random, limit = Random(0), GrowthLimit(line.position.state)
    for _ in range(_PLAYS):
        position, fault = line.position, None
        played: list[tuple[Any, Stage, int]] = []
        try:
            while not (fault := _standing_fault(rules, position, rules.canonical(position.state))):
                stage = rules.stage(*position)
                if not stage.moves or len(played) == _LONGEST_PLAY:
                    break
                played.append((position.state, stage, place := random.randrange(len(stage.moves))))
                position = rules.play(position, stage.moves[place])
                limit.check(limit.measure(position.state))
            labels = [rules.stage_labels(state, stage)[place] for state, stage, place in played if fault]
        except Exception:
            continue  # Any other trouble is for the solver to report, with the shortest line.
        if fault:
            raise blame(fault, position.state, [*(line.labels or ()), *labels])


def other_game(representative: Any, how: str) -> Fault:
    """The fault of a representative that differs from its state. `how` is a clause that says in what."""
    return Fault(
        f"`canonical` gives {brief(representative)}, which is another game and may have another "
        f"value: {how}. Merge only states that are symmetric, or remove `canonical`."
    )


def _standing_fault(rules: Rulebook, position: Position, representative: Any) -> Fault | None:
    if representative == position.state:
        return None
    here, there = rules.stage(*position), rules.stage(representative, position.seat)
    if (here.mover, here.payoffs) == (there.mover, there.payoffs):
        return None
    change = "it changes the mover, as " * (here.payoffs is there.payoffs is None)
    at = f"at {brief(position.state)} play {standing_text(here)}"
    return other_game(representative, f"{change}{at}, and there it {standing_text(there)}")
