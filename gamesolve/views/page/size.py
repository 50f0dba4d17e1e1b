"""How much of a game a page can hold."""

from collections.abc import Iterable
from typing import Final

from gamesolve.errors import LimitError
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.protocol import AnyGame, AnyMove, Position
from gamesolve.rules.rulebook import Rulebook

MOST_POSITIONS: Final = 20_000
MOST_MOVES: Final = 100_000
MOST_BYTES: Final = 20_000_000


def too_large(limit: str) -> LimitError:
    return LimitError(
        f"This game is too large for a page, whose limit is {limit}. Make the game smaller, start later with "
        "--after, or draw its first moves to a .svg file."
    )


def check_game_fits(game: AnyGame, after: str | Iterable[AnyMove]) -> None:
    """Refuse a game that is too large, before the time is spent on solving it."""
    rules = Rulebook(game)
    check_fits(rules, follow(rules, Line.from_start(rules), after).position)


def check_fits(rules: Rulebook, root: Position) -> int:
    """How many positions can follow the root, if that is few enough."""
    positions, seen, move_count = [root], {root}, 0
    for position in positions:
        with blaming(position.state):
            moves = rules.stage(*position).moves
            if len(moves) > MOST_LISTED_MOVES:
                raise too_large(f"{MOST_LISTED_MOVES:,} moves at one position")
            if (move_count := move_count + len(moves)) > MOST_MOVES:
                raise too_large(
                    f"{MOST_POSITIONS:,} positions and {MOST_MOVES:,} moves, and it has more moves"
                )
            for move in moves:
                if (following := rules.play(position, move)) not in seen:
                    seen.add(following)
                    positions.append(following)
        if len(positions) > MOST_POSITIONS:
            raise too_large(f"{MOST_POSITIONS:,} positions")
    return len(positions)
