"""Why a game of one simultaneous move comes out as it does: its table, saddle points and certificate."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gamesolve.results.records import Figure, Figures
from gamesolve.results.solution import Solution
from gamesolve.views.terminal import columns, one_line
from gamesolve.views.words import amount_text, capitalised, figure_text, joined, seat_name, written_payoff

_MOST_SHOWN_MOVES = 10
_MOST_DOMINATED = 8
_LONGEST_PAYOFF = 16


def one_shot_text(solution: Solution) -> str:
    """Empty for any other game."""
    if not solution.options or "pure_guarantees" not in solution.details:
        return ""
    reasons = [*_why(solution), *_dominated(solution), *_later_rounds(solution)]
    return "\n\n".join(
        filter(None, [_table(solution), "\n".join(one_line(capitalised(each)) for each in reasons)])
    )


def _table(solution: Solution) -> str:
    options = solution.options or ()
    if len(options) != 2 or max(map(len, options)) > _MOST_SHOWN_MOVES:
        return ""
    values = [move.value or () for move in solution.moves or ()]
    first, second = (one_line(seat_name(solution, seat)) for seat in (0, 1))
    single = len(set(map(sum, values))) == 1 or solution.details["saddle_points"] is not None

    def cell(value: Figures) -> str:
        return _payoff(value[0]) if single else f"({', '.join(map(_payoff, value))})"

    width = len(options[1])
    rows = [[label, *map(cell, values[row * width :][:width])] for row, label in enumerate(options[0])]
    whose = first if single else f"{first} and {second}"
    where = "" if "row" in first else f", with a row for each move of {'theirs' if single else first}"
    return f"Payoffs to {whose}{where}:\n{columns([['', *options[1]], *rows])}"


def _payoff(payoff: Figure) -> str:
    return written_payoff(payoff, _LONGEST_PAYOFF, 6).replace("≈", "about ")


def _why(solution: Solution) -> Iterator[str]:
    details, value = solution.details, solution.value
    if value is None:
        return
    first, second = seat_name(solution, 0), seat_name(solution, solution.players - 1)
    if points := details["saddle_points"]:
        cells = joined(f"({row}, {column})" for row, column in points)
        yield f"saddle point{'s' * (len(points) > 1)}: {cells}. Neither player gains by switching alone."
    elif guarantees := details["pure_guarantees"]:
        yield (
            f"without mixing, {first} is sure of only {_payoff(guarantees[0])}, "
            f"and {second} of only {_payoff(guarantees[1])}."
        )
        if len(worth := figure_text(value[0])) > 20:
            worth = "the value"
        yield (
            f"checked: {first}'s mix gets at least {worth} against every move, "
            f"and against {second}'s mix no move gets more."
        )
    fixed = set(solution.fixed_policies)
    if fixed and len(fixed) == solution.players - 1:
        (seat,) = set(range(solution.players)) - fixed
        earned: Mapping[str, Figure] = details["certificate"][seat]
        ranked = sorted(earned, key=earned.__getitem__, reverse=True)
        gains = joined(f"{label} gets {amount_text(earned[label])}" for label in ranked)
        replies = joined(details["best_replies"][seat], "or")
        yield f"the best reply is {replies}. For {seat_name(solution, seat)}, {gains}."


def _dominated(solution: Solution) -> Iterator[str]:
    by_seat: Sequence[Sequence[Mapping[str, Any]] | None] | None = solution.details["dominated"]
    if by_seat is None:
        return
    if not any(by_seat) and None not in by_seat:
        yield "no move is dominated by another."
    for seat, found in enumerate(by_seat):
        name, dominated = seat_name(solution, seat), found or ()
        for each in dominated[:_MOST_DOMINATED]:
            yield f"for {name}, {_domination(each)}."
        if len(dominated) > _MOST_DOMINATED:
            yield f"for {name}, {len(dominated) - _MOST_DOMINATED:,} more are dominated; --json lists all."


def _domination(found: Mapping[str, Any]) -> str:
    parts = [f"{figure_text(chance)} of {label}" for label, chance in found["by"].items()]
    better = f"the mix {joined(parts)}" if len(parts) > 1 else next(iter(found["by"]))
    return f"{found['move']} is {'strictly' if found['strictly'] else 'weakly'} dominated by {better}"


def _later_rounds(solution: Solution) -> Iterator[str]:
    """Iterated dominance. The first round has been told already."""
    rounds: Sequence[Sequence[Sequence[Mapping[str, Any]]]] = solution.details.get("eliminated") or ()
    later = [
        f"in round {number} of striking out dominated moves, for {seat_name(solution, seat)}, "
        f"{_domination(each)}."
        for number, by_seat in enumerate(rounds[1:], 2)
        for seat, struck in enumerate(by_seat)
        for each in struck
    ]
    yield from later[:_MOST_DOMINATED]
    if len(later) > _MOST_DOMINATED:
        yield f"{len(later) - _MOST_DOMINATED:,} more are struck out; --json lists all."
    if later:
        left = []
        for seat, labels in enumerate(solution.options or ()):
            gone = {each["move"] for by_seat in rounds for each in by_seat[seat]}
            kept = [label for label in labels if label not in gone]
            moves = joined(kept) if len(kept) <= _MOST_SHOWN_MOVES else f"{len(kept):,} moves"
            left.append(f"{moves} for {seat_name(solution, seat)}")
        yield f"what survives: {'; '.join(left)}."
