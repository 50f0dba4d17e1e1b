"""The answer to a game in which nobody wins: the concept, the path of play, and each player's strategy."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from gamesolve.results.positions import shown, stage_of, state_of, table_of
from gamesolve.results.records import Figure, MoveValue
from gamesolve.results.scoring import scoring_of
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import verdict_of
from gamesolve.rules.protocol import CHANCE
from gamesolve.views.terminal import columns, one_line
from gamesolve.views.words import capitalised, figure_text, joined, mix_text, seat_name

_MOST_PATHS: Final = 8
_LONGEST_PATH: Final = 24
_MOST_DECISIONS: Final = 128
_FIRST_DECISIONS: Final = 8
"""How many of each player's are shown where there are too many to show all."""
_MOST_MOVES_FOLLOWED: Final = 2000
_LONGEST_HISTORY: Final = 4


class _Path(NamedTuple):
    steps: tuple[str, ...]
    chance: Figure
    end: Solution


def equilibrium_text(solution: Solution) -> str:
    """Empty where there are winners, where one player is alone, and where nobody has a choice."""
    if solution.finished or solution.players == 1:
        return ""
    scoring = scoring_of(table_of(solution))
    if "pure_guarantees" in solution.details or (solution.equilibria and solution.value is None):
        return "" if scoring.opposed or solution.fixed_policies else _one_shot_concept(solution)
    if solution.value is None or verdict_of(solution).has_winners:
        return ""
    decisions, whole = _decisions(solution)
    if not any(decisions):
        return ""
    if solution.fixed_policies:
        concept = "Given the fixed policies, no other player gains by deviating, at any position."
    else:
        has_subgame = not whole or len({place for rows in decisions for place, _ in rows}) > 1
        kind = "stationary " if scoring.has_cycle() else "subgame-perfect " * has_subgame
        concept = f"This is a {kind}Nash equilibrium: no player gains by deviating alone, at any position."
    lines = [concept, *_paths_text(solution)]
    whole = whole and sum(map(len, decisions)) <= _MOST_DECISIONS
    for seat, rows in enumerate(decisions):
        if rows:
            lines.append(one_line(f"{capitalised(seat_name(solution, seat))}'s strategy:"))
            lines.append(columns(rows if whole else rows[:_FIRST_DECISIONS]))
            if not whole:
                lines.append("  and so on; --after leads to any other position")
    return "\n".join(lines)


def _one_shot_concept(solution: Solution) -> str:
    if not solution.equilibria:
        return ""
    subject = "This is" if len(solution.equilibria) == 1 else "Each is"
    return f"{subject} a Nash equilibrium: no player gains by deviating alone."


def _paths_text(solution: Solution) -> Iterator[str]:
    paths = _paths(solution)
    if paths is None:
        yield from _beginning(solution)
    elif len(paths) == 1:
        steps, _, end = paths[0]
        yield one_line(f"The path of play: {', then '.join(steps)}, with {_payoffs(end)}.")
    else:
        yield "The paths of play, with their probabilities:"
        yield columns(
            [
                ", then ".join(steps),
                figure_text(chance),
                _payoffs(end),
            ]
            for steps, chance, end in paths
        )


def _payoffs(end: Solution) -> str:
    return f"{verdict_of(end).payoff_word()} {joined(map(figure_text, end.value or ()))}"


def _paths(solution: Solution) -> list[_Path] | None:
    """Every line that the strategies and chance can take to the end; None if they are many or long."""
    finished, pending = [], [_Path((), 1, solution)]
    while pending:
        steps, chance, here = path = pending.pop()
        if here.finished:
            finished.append(path)
            continue
        played = _played(here)
        if (
            not played
            or len(steps) == _LONGEST_PATH
            or len(finished) + len(pending) + len(played) > _MOST_PATHS
        ):
            return None
        pending += [
            _Path((*steps, _step(here, move)), chance * (move.probability or 0), here.after(move))
            for move in reversed(played)
        ]
    return finished


def _beginning(here: Solution) -> Iterator[str]:
    """The moves that are sure to be played first, if there are any."""
    steps: list[str] = []
    met: dict[object, int] = {}
    while len(steps) < _LONGEST_PATH // 2 and len(played := _played(here)) == 1:
        if (first := met.setdefault((state_of(here), here.seat), len(steps))) < len(steps):
            again = "round again" if first == 0 else f"round again from move {first + 1}"
            yield one_line(f"The path of play: {', then '.join(steps)}, and {again} for ever.")
            return
        steps.append(_step(here, played[0]))
        here = here.after(played[0])
    if steps:
        yield one_line(f"The path of play begins: {', then '.join(steps)}.")


def _played(here: Solution) -> list[MoveValue]:
    return [move for move in here.moves or () if move.probability]


def _step(here: Solution, move: MoveValue) -> str:
    return f"({move.label})" if here.options else move.label


def _decisions(solution: Solution) -> tuple[list[list[list[str]]], bool]:
    """For each seat, a row for each position at which it chooses, nearest first; and whether that is all."""
    rows: list[list[list[str]]] = [[] for _ in range(solution.players)]
    pending: deque[tuple[Solution, tuple[str, ...]]] = deque([(solution, ())])
    met, moves_left = {(state_of(solution), solution.seat)}, _MOST_MOVES_FOLLOWED
    while pending:
        here, steps = pending.popleft()
        count = len(stage_of(here).moves)
        for seat, mix in _choosers(here):
            rows[seat].append([_place(here, steps), mix_text(mix)])
        if (moves_left := moves_left - count) < 0:
            return rows, False
        for move in here.moves or ():
            following = here.after(move)
            position = state_of(following), following.seat
            if position not in met and not following.finished:
                met.add(position)
                pending.append((following, (*steps, _step(here, move))))
    return rows, True


def _choosers(here: Solution) -> Iterator[tuple[int, Mapping[str, Figure]]]:
    """The free seats that have more than one move here, with their strategies."""
    stage = stage_of(here)
    for seat, mix in enumerate(() if here.to_move == CHANCE else here.strategies or ()):
        own = stage.options[seat] if stage.options else stage.moves
        if mix and len(own) > 1 and seat not in here.fixed_policies:
            yield seat, mix


def _place(here: Solution, steps: tuple[str, ...]) -> str:
    """By the shortest line to a position, or by the game's own words for it where that line is long."""
    if not steps:
        return "at the start" if here.history == () else "here"
    if len(steps) > _LONGEST_HISTORY and (text := shown(here).strip()) and "\n" not in text:
        return f"at {text}"
    return f"after {', '.join(steps)}"
