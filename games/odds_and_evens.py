"""Odds and evens."""

from attrs import field, frozen, validators

from gamesolve import SIMULTANEOUS, Game, JointMoves, Outcome, Turn

Hands = tuple[int, ...]


@frozen
class OddsAndEvens(Game[Hands, Hands]):
    """Both show some fingers at once. One player wins an odd total, the other an even one.

    The first player has odds. This is matching pennies with fingers.
    """

    fingers: int = field(
        default=2,
        validator=[validators.ge(1), validators.le(1000)],
        metadata={"help": "The most fingers that a player may show."},
    )

    def start(self) -> Hands:
        """No fingers are shown."""
        return ()

    def turn(self, shown: Hands) -> Turn:
        """Both choose at once."""
        return SIMULTANEOUS

    def moves(self, shown: Hands) -> JointMoves:
        """Every pair of numbers of fingers."""
        return JointMoves(range(1, self.fingers + 1), range(1, self.fingers + 1))

    def play(self, shown: Hands, hands: Hands) -> Hands:
        """The fingers that are shown."""
        return hands

    def outcome(self, shown: Hands) -> Outcome:
        """The first player wins an odd total, and the second an even one."""
        if not shown:
            return None
        return (1, -1) if sum(shown) % 2 else (-1, 1)

    def seat_name(self, seat: int) -> str:
        """Odd or Even."""
        return ("Odd", "Even")[seat]

    def show(self, shown: Hands) -> str:
        """Both hands, as a sum."""
        return " + ".join(map(str, shown)) or "fists closed"
