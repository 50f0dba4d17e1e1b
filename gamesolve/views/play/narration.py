"""What is said of a match as it opens, goes on and ends."""

from collections.abc import Iterator

from gamesolve.results.positions import dead_end_note_of, finish_chance
from gamesolve.results.records import Figures
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Verdict, verdict_of
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.protocol import plain_text
from gamesolve.views.terminal import columns, one_line
from gamesolve.views.words import capitalised, figure_text, joined, seat_name

_WIDEST_TABLE = 8


def opening(start: Solution, seat: int, *, learning: bool) -> Iterator[str]:
    if start.players > 1:
        yield one_line(f"You are {seat_name(start, seat)}.")
    if learning:
        yield "The computer watches for patterns in your play, and will use any that it finds."
    elif start.strategies is None and start.equilibria:
        yield "The game has no single equilibrium. The computer plays its part in the one that it likes best."
    yield from _payoff_table(start, seat)


def board(solution: Solution) -> list[str]:
    if show := hook(solution.rules, "show"):
        with blaming(solution.state):
            shown = str(show(solution.state))
    else:
        is_blank = solution.state is None or solution.state in ((), "")
        shown = "" if is_blank else f"State: {plain_text(solution.state)}"
    return [f"  {row}" for row in shown.splitlines()]


def computer_name(solution: Solution, seat: int) -> str:
    return "Computer" if solution.players == 2 else capitalised(seat_name(solution, seat))


def ending(solution: Solution, seat: int, totals: Figures | None) -> str:
    """`totals` are those of a match of several rounds, this one included."""
    verdict = verdict_of(solution)
    text = _result(solution, verdict, seat) if finish_chance(solution) else "You did not finish."
    text = " ".join(filter(None, [dead_end_note_of(solution), text]))
    if verdict.value and (verdict.result is None or not verdict.value_is_plain):
        text = (
            f"{text} {capitalised(verdict.payoff_word())}: {_by_seat(solution, seat, verdict.value or ())}."
        )
    if totals is not None:
        return one_line(f"{text} Total: {_by_seat(solution, seat, totals)}.")
    shown = board(solution) if hook(solution.rules, "show") else []
    return "\n".join(["", *shown, one_line(text)])


def _result(solution: Solution, verdict: Verdict, seat: int) -> str:
    result = verdict.result
    if result is None:
        return "The game is over."
    if verdict.is_puzzle:
        return f"The puzzle is {result.label}."
    if verdict.seat is None:
        return f"It is {result.noun}."
    if verdict.seat == seat:
        return f"You {result.your_verb}."
    return f"{capitalised(_name(solution, seat, verdict.seat))} {result.verb}."


def _name(solution: Solution, own: int, seat: int) -> str:
    return "you" if seat == own else "the computer" if solution.players == 2 else seat_name(solution, seat)


def _by_seat(solution: Solution, own: int, figures: Figures) -> str:
    seats = sorted(range(solution.players), key=lambda seat: seat != own)
    return joined(f"{figure_text(figures[seat])} to {_name(solution, own, seat)}" for seat in seats)


def _payoff_table(start: Solution, seat: int) -> Iterator[str]:
    """In a game of one joint move, the payoffs are the rules, and so no hint."""
    options, moves = start.options, start.moves
    if not options or not moves or len(options) != 2 or max(map(len, options)) > _WIDEST_TABLE:
        return
    if not all(start.after(move).finished for move in moves):
        return
    values = [move.value or () for move in moves]
    opposed = not any(map(sum, values))

    def cell(own: int, other: int) -> str:
        row, column = (other, own) if seat else (own, other)
        value = values[row * len(options[1]) + column]
        return ", ".join(map(figure_text, [value[seat]] if opposed else [value[seat], value[1 - seat]]))

    others = options[1 - seat]
    rows = [
        [label, *(cell(own, other) for other in range(len(others)))]
        for own, label in enumerate(options[seat])
    ]
    whose = "Your payoff" if opposed else "Your payoff and then the computer's"
    yield f"{whose}, with your moves as rows:"
    yield columns([["", *others], *rows])
