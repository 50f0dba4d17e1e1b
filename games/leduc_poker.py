"""Leduc poker: two rounds of betting, with a public card between them."""

from collections.abc import Sequence
from typing import NamedTuple

from gamesolve import CHANCE, Game, Outcome, Turn

RANKS = "JQK"
DECK = tuple(rank + suit for rank in RANKS for suit in "hs")
HOLDERS = ("player 1", "player 2", "the board")


class Hand(NamedTuple):
    cards: tuple[str, ...] = ()
    """The first player's, the second's, and the public one."""
    rounds: tuple[tuple[str, ...], ...] = ((),)


class LeducPoker(Game[Hand, str]):
    """From two suits of J, Q and K, each player is dealt a card for an ante of 1, and one card is public.

    Bets are 2 before the public card and 4 after, at most two a round. A pair wins, and else the higher rank.
    """

    def start(self) -> Hand:
        return Hand()

    def turn(self, hand: Hand) -> Turn:
        return CHANCE if len(hand.cards) <= len(hand.rounds) else len(hand.rounds[-1]) % 2

    def moves(self, hand: Hand) -> Sequence[str]:
        if len(hand.cards) <= len(hand.rounds):
            return [card for card in DECK if card not in hand.cards]
        if "bet" not in hand.rounds[-1]:
            return "check", "bet"
        return ("fold", "call") if "raise" in hand.rounds[-1] else ("fold", "call", "raise")

    def play(self, hand: Hand, move: str) -> Hand:
        if move in DECK:
            return Hand((*hand.cards, move), hand.rounds)
        bets = (*hand.rounds[-1], move)
        closed = move == "call" or bets == ("check", "check")
        return Hand(hand.cards, (*hand.rounds[:-1], bets, *[()] * closed))

    def observe(self, hand: Hand, seat: int) -> str:
        events = [*hand.rounds[0], *(f"board {card}" for card in hand.cards[2:]), *sum(hand.rounds[1:], ())]
        return f"holding {hand.cards[seat]}" + (f", after {', '.join(events)}" if events else "")

    def outcome(self, hand: Hand) -> Outcome:
        folded = "fold" in hand.rounds[-1]
        if not folded and len(hand.rounds) < 3:
            return None
        raises = [("bet" in bets) + ("raise" in bets) - ("fold" in bets) for bets in hand.rounds]
        stake = 1 + sum(size * count for size, count in zip((2, 4), raises, strict=False))
        if folded:
            return (-stake, stake) if len(hand.rounds[-1]) % 2 else (stake, -stake)
        first, second = ((card[0] == hand.cards[2][0], RANKS.index(card[0])) for card in hand.cards[:2])
        return (0, 0) if first == second else (stake, -stake) if first > second else (-stake, stake)

    def show(self, hand: Hand) -> str:
        cards = map("{} holds {}".format, HOLDERS, hand.cards)
        return "\n".join([*cards, *(", ".join(bets) for bets in hand.rounds if bets)])

    def describe(self, hand: Hand, move: str) -> str:
        return f"deal {move} to {HOLDERS[len(hand.cards)]}" if move in DECK else move
