"""Chopsticks: a game that can go round in circles. Cycles need no declaring."""

from attrs import frozen

from gamesolve import LAST_MOVER_WINS, Game, Outcome

Hands = tuple[int, int]
State = tuple[Hands, Hands]
"""The mover's hands and then the other player's, each sorted: which hand is which makes no difference."""

Move = tuple[int, int] | str
"""The fingers on the tapping hand and on the tapped one, or "split"."""


def hands(one: int, other: int) -> Hands:
    return min(one, other), max(one, other)


@frozen
class Chopsticks(Game[State, Move]):
    """Tap a hand to add your fingers to it. A hand that reaches five is out, and with both out you lose.

    Instead of tapping, a player with one hand left may split an even count evenly between both hands.
    """

    fingers: int = 5

    def start(self) -> State:
        return (1, 1), (1, 1)

    def moves(self, state: State) -> list[Move]:
        mine, theirs = state
        taps = sorted({(own, other) for own in mine for other in theirs if own and other})
        can_split = mine[0] == 0 and mine[1] % 2 == 0
        return [*taps, "split"] if can_split else [*taps]

    def play(self, state: State, move: Move) -> State:
        mine, theirs = state
        if isinstance(move, str):
            return theirs, (mine[1] // 2, mine[1] // 2)
        own, tapped = move
        total, untouched = own + tapped, sum(theirs) - tapped
        return hands(total if total < self.fingers else 0, untouched), mine

    def outcome(self, state: State) -> Outcome:
        return LAST_MOVER_WINS if state[0] == (0, 0) else None

    def label(self, state: State, move: Move) -> str:
        return move if isinstance(move, str) else f"{move[0]} on {move[1]}"

    def show(self, state: State) -> str:
        (a, b), (c, d) = state
        return f"mover {a} {b}\nother {c} {d}"
