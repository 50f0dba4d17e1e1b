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
        return ()

    def turn(self, shown: Hands) -> Turn:
        return SIMULTANEOUS

    def moves(self, shown: Hands) -> JointMoves:
        return JointMoves(_BEATS, _BEATS)

    def play(self, shown: Hands, hands: Hands) -> Hands:
        return hands

    def outcome(self, shown: Hands) -> Outcome:
        if not shown:
            return None
        first, second = shown
        if first == second:
            return TIE
        won = getattr(self, first) if _BEATS[first] == second else -getattr(self, second)
        return won, -won

    def show(self, shown: Hands) -> str:
        return " against ".join(shown) or "fists closed"
