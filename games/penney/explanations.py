"""Why a race of patterns comes out as it does, in words."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Final

from gamesolve import Solution
from gamesolve.toolkit import amount_text, chance_text, columns, figure_text, joined

from .coin import Coin
from .conway import Conway, overlaps
from .tosses import forestalled_by

_MOST_TABULATED: Final = 8
_LONGEST_EXPLAINED: Final = 64


def hopeless_patterns(coin: Coin, patterns: Sequence[str]) -> list[str]:
    """A note for each pattern that cannot win. Any other wins if the tosses begin with it."""
    short = coin.faces.short
    notes, longest = [], max(map(len, patterns))
    shorter = [pattern for pattern in patterns if len(pattern) < longest]
    for pattern in patterns:
        if not coin.can_show(pattern):
            letter = pattern.lstrip(coin.possible)[0]
            notes.append(f"{short(pattern)} can never win: {short(letter)} never comes up.")
        elif other := forestalled_by(pattern, shorter):
            notes.append(f"{short(pattern)} can never win: {short(other)} is inside it, and so comes first.")
        elif other := next((each for each in shorter if each != pattern and pattern.endswith(each)), None):
            notes.append(
                f"{short(pattern)} can never win alone: it ends in {short(other)}, so they finish together."
            )
    return notes


def leading_numbers(coin: Coin, patterns: Sequence[str]) -> list[list[Any]] | None:
    """By seat, for the end of the row's pattern against the start of the column's; None if there are many."""
    longest = max(map(len, patterns))
    if (
        len(patterns) > _MOST_TABULATED
        or longest > _LONGEST_EXPLAINED
        or not all(map(coin.can_show, patterns))
    ):
        return None
    conway = Conway(coin, longest)
    return [[conway.leading_number(ended, backed) for backed in patterns] for ended in patterns]


def explain_race(coin: Coin, patterns: Sequence[str]) -> list[str]:
    """Conway's table and the odds, where the race is simple enough for them to help."""
    numbers, short = leading_numbers(coin, patterns), coin.faces.short
    if numbers is None or coin.symbolic or any(a != b and a in b for a in patterns for b in patterns):
        return []
    if len(patterns) == 1:
        return [_waiting_time(coin, patterns[0])]
    worth = "2^(k-1)" if coin.fair else "1 over their chance"
    rows = [[short(pattern), *map(figure_text, row)] for pattern, row in zip(patterns, numbers, strict=True)]
    lines = [
        f"Conway's leading numbers add {worth} wherever the row's last k letters are the column's first k:",
        columns([["", *map(short, patterns)], *rows]),
    ]
    if len(patterns) > 2:
        tosses = "half the mean number of tosses" if coin.fair else "the mean number of tosses"
        return [*lines, f"Weighted by the rows' chances of winning, every column totals {tosses}."]
    (aa, ab), (ba, bb) = numbers
    ratio = (aa - ab) / (bb - ba)
    sums = f"({figure_text(aa)} - {figure_text(ab)}) to ({figure_text(bb)} - {figure_text(ba)})"
    odds = f"{figure_text(ratio.numerator)} to {figure_text(ratio.denominator)}"
    return [*lines, f"The odds on {short(patterns[1])} are {sums}, or {odds}."]


def _waiting_time(coin: Coin, pattern: str) -> str:
    sizes = overlaps(pattern, pattern)[::-1]
    if len(set(coin.chances.values())) == 1:
        terms = [f"{len(coin.letters)}^{size}" for size in sizes]
    else:
        terms = [figure_text(1 / coin.chance_of(pattern[:size])) for size in sizes]
    ends = joined(coin.faces.short(pattern[:size]) for size in sizes)
    return (
        f"The mean wait adds 1 over the chance of each start of the pattern that is also its end ({ends}):\n"
        f"  {' + '.join(terms)}"
    )


def explain_pick(coin: Coin, solution: Solution, *, secret: bool) -> list[str]:
    """The best picks or replies, with the rule for finding them."""
    first, second, run = solution.state
    if solution.finished or solution.fixed_policies or run:
        return []
    if second is not None:
        return explain_race(coin, (first, second))
    if secret:
        return ["Neither player can do better than break even, and this mix does so against any pick."]
    best, wins = solution.best_moves or (), solution.win_probability or (0, 0)
    if first is None:
        several = len(best) > 1
        picks = f"The best pick{'s are' if several else ' is'} {joined(best)}"
        lines = [
            f"{picks}. Against the best reply {'each' if several else 'it'} wins {chance_text(wins[0])}."
        ]
        return lines + _every_reply(solution) if 0 < len(solution.moves or ()) <= _MOST_TABULATED else lines
    theirs = coin.faces.written(first)
    replies = (
        f"replies to {theirs} are {joined(best)}" if len(best) > 1 else f"reply to {theirs} is {best[0]}"
    )
    tosses = solution.after(best[0]).expected_moves
    race = (
        ""
        if tosses is None or len(best) > 1
        else f" The race then takes {amount_text(tosses)} tosses on average."
    )
    return [f"The best {replies}.{race}", *_rule_of_thumb(coin, first)]


def _every_reply(solution: Solution) -> list[str]:
    rows = [["pick", "best reply", "which wins"]]
    for move in solution.moves or ():
        after = solution.after(move)
        chance = (after.win_probability or (Fraction(0),))[-1]
        rows.append([move.label, joined(after.best_labels or (), "or"), chance_text(chance)])
    return [columns(rows)]


def _rule_of_thumb(coin: Coin, first: str) -> list[str]:
    """These are theorems only for a fair coin, and flipping the second letter only for three letters."""
    if not coin.fair or len(first) < 3:
        return []
    written = coin.faces.written
    if len(first) > 3:
        kept = written(first[:-1])
        return [f"It is one letter, then all but the last of theirs ({kept}), as it always is."]
    flipped = coin.letters.replace(first[1], "")
    return [
        f"The rule for three letters: flip their second letter ({written(first[1])} becomes "
        f"{written(flipped)}), then add their first two ({written(first[:2])}): "
        f"{written(flipped + first[:2])}."
    ]
