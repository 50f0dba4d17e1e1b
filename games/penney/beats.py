"""A picture of which pattern beats which.

An arrow runs to each pattern from its best replies. A breadth-first search from each arrow finds the shortest
cycle through it, if there is one.
"""

import os
from collections.abc import Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from .coin import Coin, make_coin
from .match_ups import MatchUps, check_count

MOST_DRAWN: Final = 64


class Win(NamedTuple):
    """A best reply, the pattern that it beats, and how often."""

    winner: str
    loser: str
    chance: Fraction


def draw_beats(
    output: str | os.PathLike[str],
    *,
    length: int = 3,
    bias: object = None,
    alphabet: str = "HT",
    weights: object = None,
    answers: bool = True,
) -> None:
    """Write the picture of which pattern beats which. `answers=False` makes it a worksheet."""
    write_beats(output, make_coin(bias, alphabet, weights), length, answers=answers)


def write_beats(output: str | os.PathLike[str], coin: Coin, length: int, *, answers: bool) -> None:
    """The picture, or its worksheet."""
    from gamesolve.toolkit import Arrow, write_relation

    check_count(coin, length, MOST_DRAWN, "The picture")
    match_ups = MatchUps(coin, length)
    written = coin.faces.written
    patterns = list(map(written, match_ups.patterns))
    best = [
        Win(written(reply), written(pattern), match_ups.conway.chance(reply, pattern))
        for pattern in (match_ups.patterns if answers else ())
        for reply in match_ups.best_replies(pattern)[0]
        if match_ups.edge(reply, pattern) > 0
    ]
    cycles = [cycle for win in best if (cycle := _cycle_through(win, best))]
    on_a_cycle = {(cycle[0], cycle[1]) for cycle in cycles}
    task = "Draw an arrow to each pattern from the best reply to it, and write the odds."
    key = "An arrow runs from winner to loser, with the odds and the winner's chance. " * answers
    write_relation(
        output,
        patterns,
        [Arrow(win.winner, win.loser, _odds(win.chance), win[:2] in on_a_cycle) for win in best],
        title="Penney's game: which pattern beats which",
        subtitle=_moral(patterns, best, cycles) if answers else task,
        plain="a best reply",
        stressed="a cycle of best replies",
        remark=key + _about(coin),
    )


def _cycle_through(first: Win, wins: Sequence[Win]) -> list[str] | None:
    """The shortest run of wins that begins with this one and comes back to its winner."""
    paths, seen = [[first.winner, first.loser]], {first.loser}
    for path in paths:
        if path[-1] == first.winner:
            return path
        for win in wins:
            if win.winner == path[-1] and win.loser not in seen:
                seen.add(win.loser)
                paths.append([*path, win.loser])
    return None


def _odds(chance: Fraction) -> str:
    if chance == 1:
        return "always"
    if chance.denominator > 999:
        percent = f"{float(chance):.1%}"
        return (
            f"≈{float(chance / (1 - chance)):,.2f} to 1\n({'over 99.9%' if percent == '100.0%' else percent})"
        )
    return f"{chance.numerator} to {chance.denominator - chance.numerator}\n({chance})"


def _moral(patterns: Sequence[str], best: Sequence[Win], cycles: Sequence[Sequence[str]]) -> str:
    beaten = {win.loser for win in best}
    unbeaten = [pattern for pattern in patterns if pattern not in beaten]
    moral = f"No pattern beats {' or '.join(unbeaten)}." if unbeaten else "Every pattern loses to another."
    if not cycles:
        return moral
    first, second, *rest = min(cycles, key=len)
    return f"{moral}\n{first} beats {second}, which beats {', which beats '.join(rest)}."


def _about(coin: Coin) -> str:
    if coin.fair:
        return "The coin is fair."
    return (
        "The chances are "
        + ", ".join(f"{letter} {chance}" for letter, chance in coin.chances_by_name.items())
        + "."
    )
