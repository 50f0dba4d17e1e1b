"""What the chances of winning and losing say, for a solution or for a point of a sweep."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gamesolve.analysis.sweeps import Point
    from gamesolve.results.solution import Solution


def sole_loser(solved: "Solution | Point") -> int | None:
    chances = solved.loss_probability or ()
    return chances.index(1) if 1 in chances else None


def is_sure_tie(solved: "Solution | Point") -> bool:
    """Whether play surely ends with nobody alone on top, or alone at the bottom."""
    return solved.tie_probability == 1 and not any(solved.loss_probability or ())


def chances_tell_value(solved: "Solution | Point") -> bool:
    """Whether the chances are known, and tell all that the value does."""
    value, wins, losses = solved.value, solved.win_probability, solved.loss_probability
    if value is None or wins is None or losses is None:
        return False
    if len(value) > 2:
        return all(-1 <= each <= 1 for each in value)
    return all(
        -1e-6 < each - (win - loss) < 1e-6 for each, win, loss in zip(value, wins, losses, strict=True)
    )
