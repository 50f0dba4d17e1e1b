"""Which of several equally good moves is played in a game of chance, and how they are ranked.

Where players are not opposed, the settings' tie-break keeps the first, the last, or all with equal chances.
Between opposed players, and for a lone one, three steps each narrow the choice:

1. The best second bias, which is higher when gains come sooner and losses later. So a winner hurries, and
   cannot keep a win in hand for ever. Among gambles that order would mean nothing to a player, so the step is
   skipped if the node is on no cycle, every tied move leads on to chance, and the result is not sure anyway.
2. The greatest chance that play ends. That can differ only where best moves can go round for ever.
3. The first in the order of the moves.

Step 1 is here, for fractions and floats alike. Two biases count as equal if they differ by less than `noise`
times their size, or times `floor`.
"""

from collections.abc import Iterable
from math import inf
from typing import Final

RANKED_DIGITS: Final = 9
"""How many digits of a figure count when moves of equal value are ranked by it."""
SAME_BIAS: Final = 10.0**-RANKED_DIGITS


def ranks_by_bias(gambles: Iterable[bool], on_cycle: bool, is_sure: bool) -> bool:
    """Whether step 1 applies, given whether each tied move leads on to chance."""
    return on_cycle or is_sure or not all(gambles)


def least_kept(best: float, noise: float, floor: float) -> float:
    """The lowest bias that step 1 keeps beside the best."""
    return best - noise * max(abs(best), floor)


def bias_rank(bias: float, kept: float, noise: float, floor: float) -> float:
    """A key that is higher for the better of the tied moves, and highest for those like the one kept."""
    return inf if bias >= least_kept(kept, noise, floor) else float(f"{bias:.{RANKED_DIGITS}g}")
