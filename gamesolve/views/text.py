"""A solution as text for people."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gamesolve.results.positions import (
    dead_end_note_of,
    finish_chance,
    knows_only_winner,
    tree_node,
    was_searched,
)
from gamesolve.results.records import FixedSeat, MoveValue
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.rules.blame import blaming, line_text
from gamesolve.rules.hooks import hook
from gamesolve.rules.protocol import CHANCE, SIMULTANEOUS
from gamesolve.views import best_line
from gamesolve.views.equilibrium import equilibrium_text
from gamesolve.views.formulas import formulas_text
from gamesolve.views.headline import headline, proviso_of, shows_value, worth_text
from gamesolve.views.one_shot import one_shot_text
from gamesolve.views.regret import regret_text
from gamesolve.views.terminal import columns, one_line, printable
from gamesolve.views.words import (
    amount_text,
    bound_text,
    capitalised,
    chance_text,
    counted,
    figure_text,
    held_text,
    joined,
    mix_text,
    move_phrase,
    seat_name,
    unlisted,
)

if TYPE_CHECKING:
    from gamesolve.results.tree_node import TreeNode

_MOST_ROWS = 24
_MOST_SEATS_IN_A_ROW = 6


def solution_text(solution: Solution) -> str:
    opening = hook(solution.rules, "_opening_notes")
    first: Sequence[str] = opening() if opening else ()
    in_headline = f"{dead_end_note_of(solution) or ''} {proviso_of(solution) or ''}"
    notes = [note for note in solution.notes if note not in first and note not in in_headline]
    paragraphs = [
        "\n".join(map(one_line, first)),
        one_line(headline(solution)),
        _position(solution),
        *(_how_in_a_tree(solution, node) if (node := tree_node(solution)) else _how_in_a_graph(solution)),
        "\n".join(solution.explanation),
        _moves(solution),
        _commonest(solution),
        "\n".join(_chances(solution)),
        "\n".join(f"Note: {note}" for note in notes),
        _footer(solution),
    ]
    return printable("\n\n".join(filter(None, paragraphs)))


def _how_in_a_graph(solution: Solution) -> list[str]:
    return [
        "\n".join(map(one_line, _strategies(solution))),
        best_line.line_text(solution) if best_line.tells_line_unasked(solution) else "",
        _equilibria(solution),
        equilibrium_text(solution),
        *(_fixed(solution, each) for each in solution.fixed or ()),
        regret_text(solution),
        formulas_text(solution),
        one_shot_text(solution),
    ]


def _how_in_a_tree(solution: Solution, node: "TreeNode") -> list[str]:
    from gamesolve.views.tree_text import knowledge_text, tree_text

    whole_game = "" if solution.finished and solution.history else tree_text(solution, node)
    return [
        knowledge_text(solution, node),
        *(_fixed(solution, each) for each in solution.fixed or ()),
        whole_game,
    ]


def _position(solution: Solution) -> str:
    if not solution.history:
        return ""
    where, show = capitalised(line_text(solution.history)), hook(solution.rules, "show")
    with blaming(solution.state):
        shown = str(show(solution.state)) if show else ""
    if not shown:
        return f"{where}."
    return f"{where}:\n" + "\n".join(f"  {row}" for row in shown.splitlines())


def _strategies(solution: Solution) -> Iterator[str]:
    for seat, mix in enumerate(solution.strategies or ()):
        if solution.to_move == SIMULTANEOUS or len(mix) > 1:
            yield f"{capitalised(seat_name(solution, seat))} plays {mix_text(mix)}."


def _equilibria(solution: Solution) -> str:
    if not solution.equilibria or solution.strategies:
        return ""
    lines = []
    for number, equilibrium in enumerate(solution.equilibria[:_MOST_ROWS], 1):
        lines.append(f"Equilibrium {number}, with payoffs {joined(map(figure_text, equilibrium.value))}:")
        for seat, mix in enumerate(equilibrium.strategies):
            lines.append(one_line(f"  {seat_name(solution, seat)} plays {mix_text(mix)}"))
    return "\n".join(lines) + unlisted(len(solution.equilibria), _MOST_ROWS)


def _fixed(solution: Solution, fixed: FixedSeat) -> str:
    held = one_line(held_text(solution, fixed.seat))
    value, free, cost = solution.value, fixed.free_value, fixed.cost
    if cost is None or value is None or free is None:
        return held
    if max(cost, -cost) <= 2 * (solution.error or 0):
        return f"{held} That costs nothing."
    change = f"costs {amount_text(cost)}" if cost > 0 else f"gains {amount_text(-cost)}"
    got, possible = figure_text(value[fixed.seat]), figure_text(free[fixed.seat])
    text = f"{held} That {change}: their value is {got}, not {possible}."
    if solution.players == 2 and len(solution.fixed_policies) == 1:
        other = 1 - fixed.seat
        if (gain := value[other] - free[other]) > 0:
            text += f" The best reply gains {amount_text(gain)}, which is how exploitable the policy is."
    return text


def _moves(solution: Solution) -> str:
    if knows_only_winner(solution):
        return ""
    moves, mover, is_tree = solution.moves, solution.to_move, tree_node(solution) is not None
    if not moves or not isinstance(mover, int) or solution.value is None:
        return _chance_moves(solution) if mover == CHANCE and solution.history and not is_tree else ""
    ordered = list(moves)
    if len(moves) > _MOST_ROWS:
        ordered.sort(key=lambda each: (each.rank is None, each.rank, -each.value[mover] if each.value else 0))
    rows = [(_expected_row if is_tree else _move_row)(solution, each, mover) for each in ordered[:_MOST_ROWS]]
    heading = one_line(f"Moves for {seat_name(solution, mover)}:")
    return f"{heading}\n{columns(filter(None, rows))}{unlisted(len(moves), _MOST_ROWS)}"


def _expected_row(solution: Solution, move: MoveValue, mover: int) -> list[str]:
    """In a tree, only what the mover can expect: where the move leads may be hidden from them."""
    return (
        [move.label, f"value {amount_text(move.value[mover])}", "best" * (move.rank == 0)]
        if move.value
        else []
    )


def _move_row(solution: Solution, move: MoveValue, mover: int) -> list[str]:
    unranked = mover in solution.fixed_policies or verdict_of(solution).result is Result.UNSOLVED
    return [
        move.label,
        *([move_phrase(solution, move.move, move.label)] if hook(solution.rules, "describe") else []),
        _prospect(solution, move, mover),
        *([_value_left(solution, move)] if solution.game_value is not None else []),
        "" if move.rank is None or unranked else "best" if move.rank == 0 else "as good in value",
    ]


def _value_left(solution: Solution, move: MoveValue) -> str:
    from gamesolve.solvers.conway.meaning import in_brief

    value = solution.after(move).game_value
    return "" if value is None else f"leaves {in_brief(value, 48)}"


def _prospect(solution: Solution, move: MoveValue, mover: int) -> str:
    if move.value is None and move.plies is None and was_searched(solution):
        return "not settled"
    following = solution.after(move)
    if (chance := finish_chance(following)) < 1:
        worth = f", value {amount_text(move.value[mover])}" if move.value else ""
        return f"finishes {chance_text(chance)}{worth}" if chance else "cannot finish"
    after = verdict_of(following)
    result = after.result_for(mover)
    worth = f"value {amount_text(move.value[mover])}" if move.value else "no single value"
    if not after.has_winners:
        if move.value and 1 < len(move.value) <= _MOST_SEATS_IN_A_ROW:
            worth = f"{after.payoff_word()} {', '.join(map(figure_text, move.value))}"
        return f"{result.verb}, {worth}" if result else worth
    score = "" if move.value and move.value[mover] in (-1, 0, 1) else f", {worth}"
    if result:
        timed = move.plies is not None and result is not Result.UNSOLVED
        return result.verb + (f" in {counted(move.plies or 0, 'move')}" if timed else "") + score
    if after.tie == 1 and after.losses:
        chance = after.losses[mover]
        return f"{worth}, {Result.LOSS.verb} {chance_text(chance)}" if chance else f"does not lose{score}"
    if after.wins and 0 < after.wins[mover] < 1:
        return f"{worth}, {after.success.verb} {chance_text(after.wins[mover])}"
    return worth


def _chance_moves(solution: Solution) -> str:
    moves = solution.moves or ()
    rows = [
        [each.label, figure_text(each.probability), f"values {', '.join(map(figure_text, each.value))}"]
        for each in moves[:_MOST_ROWS]
        if each.probability is not None and each.value
    ]
    return f"Chance moves next:\n{columns(rows)}{unlisted(len(moves), _MOST_ROWS)}" if rows else ""


def _commonest(solution: Solution) -> str:
    if solution.endless_probability != 1:
        return ""
    from gamesolve.views.visits import commonest_text

    return commonest_text(solution)


def _chances(solution: Solution) -> Iterator[str]:
    if solution.finished:
        return
    verdict = verdict_of(solution)
    if solution.value and not shows_value(solution):
        yield f"{capitalised(worth_text(solution, verdict))}."
    is_contest = verdict.has_winners and solution.players > 1 and solution.information_sets is None
    if is_contest and verdict.wins is None and solution.value and hook(solution.rules, "reward"):
        yield "The chances of winning hang on the points scored along the way: --scores finds them."
    if (tie := verdict.shared_top) and tie < 1:
        yield f"The chance of {Result.TIE.noun} is {chance_text(tie)}."
    if (endless := verdict.endless) and endless < 1:
        yield f"The chance that play never ends is {chance_text(endless)}."
    length = solution.expected_moves
    if solution.plies is None and length not in (None, 1) and "on average" not in headline(solution):
        yield f"Play lasts {amount_text(length or 0)} moves on average."


def _footer(solution: Solution) -> str:
    states = "" if solution.states is None else f" over {counted(solution.states, 'state')}"
    compiled = ", with the rules compiled" * solution.compiled
    if proviso_of(solution) and solution.error is None:
        return f"Solved by {solution.solver}{states}{compiled}, with the proviso above."
    if solution.error is None:
        return f"Solved exactly by {solution.solver}{states}{compiled}."
    return f"Solved by {solution.solver}{states} in floats{compiled}, to within {bound_text(solution.error)}."
