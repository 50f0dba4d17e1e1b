"""The distribution of the length of play, as text and as JSON."""

from fractions import Fraction
from typing import Final

from gamesolve.analysis.lengths import Lengths
from gamesolve.rules.numbers import number_text
from gamesolve.views.html_table import output_html, text_html
from gamesolve.views.json_form import plain
from gamesolve.views.terminal import columns
from gamesolve.views.words import counted, percentage

_MOST_ROWS: Final = 32
_WIDEST_BAR: Final = 30
_LONGEST_FRACTION: Final = 21


def lengths_dict(lengths: Lengths) -> object:
    return plain(
        {
            "probabilities": {moves: chance for moves, chance in enumerate(lengths.probabilities) if chance},
            "longest": len(lengths.probabilities) - 1,
            "longer": lengths.longer,
            "median": lengths.quantile(Fraction(1, 2)),
            "exact": lengths.exact,
            "error": lengths.error,
        }
    )


def lengths_text(lengths: Lengths) -> str:
    chances, last = lengths.probabilities, len(lengths.probabilities) - 1
    groups = _groups([moves for moves, chance in enumerate(chances) if chance], last)
    if not groups:
        return f"No play ends within {counted(last, 'move')}." if last else "No play ends."
    shares = [sum(chances[first : final + 1]) for first, final in groups]
    fractions = lengths.exact and len(number_text(shares[len(shares) // 3])) <= _LONGEST_FRACTION
    rows, ended = [["moves", *["exactly"] * fractions, "chance", "by then", ""]], shares[0] * 0
    for (first, final), share in zip(groups, shares, strict=True):
        ended += share
        exactly = number_text(share) if fractions else ""
        rows.append(
            [
                f"{first:,}" if first == final else f"{first:,}-{final:,}",
                *[exactly if len(exactly) <= _LONGEST_FRACTION else ""] * fractions,
                percentage(share, certain=len(groups) == 1 and not lengths.longer),
                percentage(ended, certain=final == groups[-1][1] and not lengths.longer),
                "#" * round(_WIDEST_BAR * share / max(shares)),
            ]
        )
    if lengths.longer:
        rows.append(["more", *[""] * fractions, percentage(lengths.longer), "", ""])
    median = lengths.quantile(Fraction(1, 2))
    middle = "" if median is None else f"\nThe median is {counted(median, 'move')}."
    return f"The length of play{'' if lengths.exact else ', in floats'}:\n{columns(rows)}{middle}"


def _groups(possible: list[int], last: int) -> list[tuple[int, int]]:
    """A row for each length if they fit; else for each run of 2, 5, 10, 20 and so on."""
    if len(possible) <= _MOST_ROWS:
        return [(moves, moves) for moves in possible]
    widths = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    width = next(width for width in widths if last // width - possible[0] // width < _MOST_ROWS)
    starts = range(possible[0] // width * width, last + 1, width)
    return [(max(start, possible[0]), min(start + width - 1, last)) for start in starts]


def lengths_html(lengths: Lengths) -> str:
    """What a notebook shows."""
    return output_html([text_html(lengths_text(lengths))])
