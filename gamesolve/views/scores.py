"""The distribution of final scores, as text and as JSON."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import chain, repeat
from typing import Final

from gamesolve.analysis.context import Context, context_of
from gamesolve.analysis.scores import Scores, median
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, Verdict
from gamesolve.rules.numbers import Number, number_text
from gamesolve.views.html_table import output_html, table_html, text_html
from gamesolve.views.tables import TextTable, table_text
from gamesolve.views.terminal import one_line
from gamesolve.views.words import (
    bound_text,
    capitalised,
    chance_text,
    figure_text,
    joined,
    percentage,
    seats_left_out,
)

_MOST_ROWS: Final = 32
_MOST_SEATS: Final = 6
_WIDEST_BAR: Final = 30
_LONGEST_FRACTION: Final = 21
_TAIL: Final = Fraction(1, 10_000)


def scores_data(scores: Scores) -> list[dict[str, Figure]]:
    return [{number_text(total): chance for total, chance in own.items()} for own in scores.probabilities]


def scores_text(solution: Solution, scores: Scores) -> str:
    context = context_of(solution)
    tables = map(table_text, _tables(context, scores, "#"))
    return "\n\n".join(filter(None, [*tables, "\n".join(_notes(context, scores))]))


def scores_html(context: Context, scores: Scores) -> str:
    tables = map(table_html, _tables(context, scores, "\N{FULL BLOCK}"))
    return output_html([*tables, *map(text_html, _notes(context, scores))])


def top_verb(verdict: Verdict) -> str:
    """What a seat does that ends alone on top."""
    return verdict.success.verb if verdict.has_winners else "scores the most"


def _tables(context: Context, scores: Scores, bar: str) -> list[TextTable]:
    return [
        _histogram(own, scores.error is None, bar)._replace(caption=f"The final score of {one_line(name)}:")
        for name, own in zip(context.names, scores.probabilities[:_MOST_SEATS], strict=False)
    ]


def _notes(context: Context, scores: Scores) -> list[str]:
    notes = seats_left_out(context.players, _MOST_SEATS)
    if context.verdict.wins is None and context.players > 1:
        notes += _standings(context, scores)
    if scores.error is not None:
        notes.append(f"These chances are floats, to within {bound_text(scores.error)}.")
    return notes


def _standings(context: Context, scores: Scores) -> list[str]:
    has_winners, verb = context.verdict.has_winners, top_verb(context.verdict)
    # Seats past those named are only counted, by `joined`.
    names = chain(map(one_line, context.names), repeat(""))
    first, *others = zip(names, scores.win_probability, strict=False)
    chances = [
        f"{first[0]} {verb} with probability {chance_text(first[1])}",
        *(f"{name} with {chance_text(chance)}" for name, chance in others),
    ]
    tie = f"of {Result.TIE.noun}" if has_winners else "that the top score is shared"
    shared = [f"The chance {tie} is {chance_text(scores.tie_probability)}."] * bool(scores.tie_probability)
    return [f"{capitalised(joined(chances))}.", *shared]


def _histogram(chances: Mapping[Fraction, Figure], is_exact: bool, bar: str) -> TextTable:
    groups = _groups(chances)
    shares = [sum(chances[total] for total in group) for group in groups]
    fractions = is_exact and all(len(number_text(share)) <= _LONGEST_FRACTION for share in shares)
    rows = [["score", *["exactly"] * fractions, "chance", ""]]
    for group, share in zip(groups, shares, strict=True):
        rows.append(
            [
                " to ".join(map(figure_text, dict.fromkeys((group[0], group[-1])))),
                *[number_text(share)] * fractions,
                percentage(share, certain=len(groups) == 1),
                bar * round(_WIDEST_BAR * share / max(shares)),
            ]
        )
    return TextTable(rows, notes=[f"The median is {figure_text(median(chances))}."] * (len(groups) > 2))


def _groups(chances: Mapping[Fraction, Figure]) -> list[list[Fraction]]:
    """A row for each total if they fit; else runs of a round width, with each thin tail as one row."""
    if len(chances) <= _MOST_ROWS:
        return [[total] for total in chances]
    low, high = _past_the_tail(chances, list(chances)), _past_the_tail(chances, list(chances)[::-1])
    width = Fraction(1, 1000)
    while (high - low) / width >= _MOST_ROWS - 1:
        width *= Fraction(5, 2) if str(width.numerator)[0] == "2" or str(width.denominator)[0] == "5" else 2
    groups: dict[int, list[Fraction]] = {}
    for total in chances:
        groups.setdefault(min(max(total, low - width), high + width) // width, []).append(total)
    return list(groups.values())


def _past_the_tail(chances: Mapping[Fraction, Figure], totals: list[Fraction]) -> Fraction:
    passed: Number = 0
    return next(total for total in totals if (passed := passed + chances[total]) > _TAIL)
