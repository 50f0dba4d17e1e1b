"""The entry game, in which a threat is not credible."""

from gamesolve import GameTree


class Entry(GameTree):
    """A firm stays out of a market or enters it. If it enters, the incumbent fights or accommodates."""

    def __init__(self) -> None:
        reply = ("Incumbent", {"Fight": (-1, -1), "Accommodate": (1, 1)})
        super().__init__(("Entrant", {"Out": (0, 2), "In": reply}))
