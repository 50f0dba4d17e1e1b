"""Goofspiel, the game of pure strategy."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple, TypeAlias

from attrs import field, frozen

from gamesolve import CHANCE, SIMULTANEOUS, TIE, Game, InputError, JointMoves, Outcome, Turn

Cards: TypeAlias = tuple[int, ...]
Move: TypeAlias = int | tuple[int, ...]
"""The prize that is turned up, or both bids."""


class Table(NamedTuple):
    """The cards that are left, and the prize that is turned up, if any."""

    first_hand: Cards
    second_hand: Cards
    deck: Cards
    prize: int | None = None


@frozen
class Goofspiel(Game[Table, Move]):
    """Prizes are turned up in random order, and both players bid a card for each in secret.

    The higher bid scores the prize, and equal bids score nothing. The payoff is your lead in points.
    """

    cards: int = field(default=4, metadata={"help": "How many cards each hand and the deck of prizes hold."})

    def __attrs_post_init__(self) -> None:
        if not 1 <= self.cards <= 13:
            raise InputError(f"--cards is {self.cards}, but a suit has from 1 to 13.")

    def start(self) -> Table:
        """Full hands and a full deck."""
        suit = tuple(range(1, self.cards + 1))
        return Table(suit, suit, suit)

    def turn(self, table: Table) -> Turn:
        """Chance turns up a prize, and then both bid."""
        return SIMULTANEOUS if table.prize else CHANCE

    def moves(self, table: Table) -> Sequence[Move]:
        """The prizes in the deck, or every pair of bids."""
        return JointMoves(table.first_hand, table.second_hand) if table.prize else table.deck

    def play(self, table: Table, move: Move) -> Table:
        """The table with that prize turned up, or without those bids."""
        if isinstance(move, int):
            return Table(table.first_hand, table.second_hand, _without(table.deck, move), move)
        return Table(_without(table.first_hand, move[0]), _without(table.second_hand, move[1]), table.deck)

    def reward(self, table: Table, move: Move) -> tuple[int, int]:
        """The higher bidder gains the prize, and the other loses as much."""
        if isinstance(move, int) or not table.prize or move[0] == move[1]:
            return 0, 0
        return (table.prize, -table.prize) if move[0] > move[1] else (-table.prize, table.prize)

    def outcome(self, table: Table) -> Outcome:
        """Play ends with the hands. The rewards are the whole payoff."""
        return None if table.first_hand else TIE

    def size_at_least(self, table: Table, fixed: frozenset[int]) -> tuple[int, int]:
        """Any hands and deck of one size can arise together, and then any prize of that deck."""
        states = moves = 0
        free = 2 - len(fixed)
        for left in range(len(table.deck) + 1):
            tables = comb(len(table.first_hand), left) ** free * comb(len(table.deck), left)
            states += tables * (1 + left)
            moves += tables * left * (1 + left**free)
        return states, moves

    def show(self, table: Table) -> str:
        """The prize, the deck and both hands."""
        rows = {
            "prize": (table.prize,) if table.prize else (),
            "to come": table.deck,
            "player 1 holds": table.first_hand,
            "player 2 holds": table.second_hand,
        }
        return "\n".join(f"{name}: {' '.join(map(str, cards))}" for name, cards in rows.items() if cards)

    def describe(self, table: Table, move: Move) -> str:
        """A prize, or both bids, in words."""
        return f"turn up the prize {move}" if isinstance(move, int) else f"bid {move[0]} against {move[1]}"


def _without(cards: Cards, card: int) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
