"""Rock, paper, scissors."""

from fractions import Fraction

from attrs import field, frozen

from gamesolve import SIMULTANEOUS, TIE, Game, JointMoves, Outcome, Turn

Hands = tuple[str, ...]

_BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


@frozen
class RockPaperScissors(Game[Hands, Hands]):
    """Rock blunts scissors, scissors cut paper, paper wraps rock."""

    rock: Fraction = field(default=Fraction(1), metadata={"help": "What a win with rock is paid."})
    paper: Fraction = field(default=Fraction(1), metadata={"help": "What a win with paper is paid."})
    scissors: Fraction = field(default=Fraction(1), metadata={"help": "What a win with scissors is paid."})

    def start(self) -> Hands:
        """No hand is shown."""
        return ()

    def turn(self, shown: Hands) -> Turn:
        """Both choose at once."""
        return SIMULTANEOUS

    def moves(self, shown: Hands) -> JointMoves:
        """Every pair of hands."""
        return JointMoves(_BEATS, _BEATS)

    def play(self, shown: Hands, hands: Hands) -> Hands:
        """The hands that are shown."""
        return hands

    def outcome(self, shown: Hands) -> Outcome:
        """The loser pays what the winning hand is worth."""
        if not shown:
            return None
        first, second = shown
        if first == second:
            return TIE
        won = getattr(self, first) if _BEATS[first] == second else -getattr(self, second)
        return won, -won

    def show(self, shown: Hands) -> str:
        """Both hands in words."""
        return " against ".join(shown) or "fists closed"
