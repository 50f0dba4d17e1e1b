"""Kuhn poker, the smallest poker in which it pays to bluff."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import field, frozen

from gamesolve import CHANCE, Game, InputError, Outcome, Turn

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Hand(NamedTuple):
    cards: tuple[str, ...] = ()
    bets: tuple[str, ...] = ()


@frozen
class KuhnPoker(Game[Hand, str]):
    """Each player antes 1 and is dealt one hidden card. The usual deck is J, Q and K, of which K is highest.

    In turn, check or bet 1. Facing a bet, fold and lose your ante, or call and pay 1. After a call or two
    checks, the higher card takes the pot.
    """

    cards: int = field(default=3, metadata={"help": "How many cards the deck holds, all different."})

    def __attrs_post_init__(self) -> None:
        if self.cards < 2:
            raise InputError(f"--cards is {self.cards}, but two players need at least 2.")

    @property
    def deck(self) -> Sequence[str]:
        if self.cards > len(RANKS):
            return [str(number) for number in range(1, self.cards + 1)]
        return RANKS if self.cards == len(RANKS) else RANKS[-1 - self.cards : -1]

    def start(self) -> Hand:
        return Hand()

    def turn(self, hand: Hand) -> Turn:
        return CHANCE if len(hand.cards) < 2 else len(hand.bets) % 2

    def moves(self, hand: Hand) -> Sequence[str]:
        if len(hand.cards) < 2:
            return [card for card in self.deck if card not in hand.cards]
        return ("fold", "call") if "bet" in hand.bets else ("check", "bet")

    def play(self, hand: Hand, move: str) -> Hand:
        return Hand((*hand.cards, move)) if len(hand.cards) < 2 else Hand(hand.cards, (*hand.bets, move))

    def observe(self, hand: Hand, seat: int) -> str:
        return f"holding {hand.cards[seat]}" + (f", after {', '.join(hand.bets)}" if hand.bets else "")

    def outcome(self, hand: Hand) -> Outcome:
        if "fold" in hand.bets:
            return (1, -1) if len(hand.bets) == 2 else (-1, 1)
        if "call" not in hand.bets and hand.bets != ("check", "check"):
            return None
        stake, (first, second) = 2 if "call" in hand.bets else 1, map(self.deck.index, hand.cards)
        return (stake, -stake) if first > second else (-stake, stake)

    def show(self, hand: Hand) -> str:
        holdings = [f"player {number} holds {card}" for number, card in enumerate(hand.cards, 1)]
        return "\n".join(filter(None, [*holdings, ", ".join(hand.bets)]))

    def describe(self, hand: Hand, move: str) -> str:
        return f"deal {move} to player {len(hand.cards) + 1}" if len(hand.cards) < 2 else move

    def policies(self) -> Mapping[str, Any]:
        def honest(hand: Hand) -> str:
            return self.moves(hand)[hand.cards[len(hand.bets) % 2] == self.deck[-1]]

        return {"honest": honest, "aggressive": lambda hand: self.moves(hand)[1]}
