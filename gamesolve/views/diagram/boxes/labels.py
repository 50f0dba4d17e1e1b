"""The text on nodes and edges."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, islice
from typing import Final

from gamesolve.results.positions import ending_payoffs, move_of, rules_of, shown, stage_of
from gamesolve.results.records import MoveValue, Strategies
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import is_unsolved
from gamesolve.rules.protocol import CHANCE, SIMULTANEOUS
from gamesolve.views.diagram.annotations import Annotation, Annotator
from gamesolve.views.diagram.boxes.outline import BoxEdge, BoxNode, Outline
from gamesolve.views.diagram.markup import FAINT_INK, board, bold, cell, escaped, font, table, wrapped
from gamesolve.views.diagram.pinned import text_width
from gamesolve.views.terminal import display_width
from gamesolve.views.words import counted, joined, separator_for, short_figure

LARGEST_TABLE: Final = 6
"""The most moves that a seat may have for the payoff table to be shown."""

_SMALL, _SHORT_STATE, _MOST_ON_AN_EDGE, _MOST_EQUILIBRIA = 11, 14, 8, 5
_EDGE_SIZE, _SMALL_LINE, _CHARACTER, _ANSWER_WIDTH, _CELL_WIDTH = 11, 14, 7, 74, 52
_MOST_ANSWER_LINES, _FIGURE_WIDTH = 3, 36


def has_table(node: BoxNode) -> bool:
    here = node.solution
    if here.to_move != SIMULTANEOUS or here.players != 2 or _is_leaf(node):
        return False
    return max(map(len, here.options or ())) <= LARGEST_TABLE


def node_label(node: BoxNode, annotation: Annotation, annotator: Annotator, answer_lines: int) -> str:
    """There is room for `answer_lines`, filled or not, so that a worksheet's boxes are those of its key."""
    here = node.solution
    rows, answer = [_state(node.moves_so_far or shown(here))], list(annotation.lines)
    if node.moves_so_far not in ("", shown(here)) and not here.finished:
        rows.append(_small(f"counts as {wrapped(shown(here))}"))
    if has_table(node):
        rows.append(cell(_payoff_table(here, annotator), cellpadding=4))
    elif here.to_move == SIMULTANEOUS and not _is_leaf(node):
        answer[:0] = _mixes(here.strategies or (), annotator)
    if mover := _mover(here, annotator):
        rows.append(_small(mover))
    if here.value is None and not _is_leaf(node):
        answer += _equilibria(here, annotator)
    text = "\n".join(wrapped(line, 64) for line in answer)
    rows.append(_small(text, width=_answer_width(annotator.names), height=_SMALL_LINE * answer_lines))
    if node.hidden:
        more = "more move" if node.hidden < len(stage_of(here).moves) else "move"
        rows.append(_small(f"… {counted(node.hidden, more)}"))
    return table([row] for row in rows if row)


def answer_lines(outline: Outline) -> int:
    """How many lines an answer is likely to take, to judge by the rules alone."""
    solution, rules = outline.solution, rules_of(outline.solution)
    if rules.reward:
        return 1 + (outline.view == "tree")
    if rules.fixed_policies or any(node.solution.to_move == CHANCE for node in outline.nodes):
        return min(max(2, solution.players), _MOST_ANSWER_LINES)
    return 2 if rules.partizan is not None else 1 if solution.players <= 2 else _MOST_ANSWER_LINES


def node_room(node: BoxNode, annotator: Annotator, answer_lines: int) -> tuple[float, float]:
    """About how large its box is, in points. Neither an answer nor a font is consulted."""
    width, height = _room_inside(node, annotator, answer_lines)
    return (1.35 * width, 1.4 * height) if node.solution.to_move == CHANCE else (width, height)


def overflow(node: BoxNode, annotation: Annotation, annotator: Annotator, answer_lines: int) -> float:
    """How many times wider an answer is than the room that was allowed for it."""
    return text_width("\n".join(annotation.lines), _SMALL) / _room_inside(node, annotator, answer_lines)[0]


def _room_inside(node: BoxNode, annotator: Annotator, answer_lines: int) -> tuple[float, float]:
    here = node.solution
    state = wrapped(node.moves_so_far or shown(here)).strip("\n").split("\n")
    has_figures = answer_lines > 1 and rules_of(here).partizan is None
    width = max(
        _answer_width(annotator.names) + 12 + _FIGURE_WIDTH * has_figures,
        7.5 * max(map(display_width, state)) + 16,
    )
    lines = answer_lines + bool(node.hidden) + bool(_mover(here, annotator))
    height = 11 + 14 * len(state) + 10 * (len(state) > 1) + _SMALL_LINE * lines
    if has_table(node):
        rows, columns = here.options or ((), ())
        width = max(
            width, sum(text_width(f"{each} (1/2)", 11) + 8 for each in (max(rows, key=len), *columns))
        )
        height += 23 * (1 + len(rows)) + 8
    return width, height


def edge_room(edge: BoxEdge) -> tuple[int, int]:
    """About how large its label is."""
    here, label = (
        edge.source.solution,
        wrapped(", ".join(move.label for move in edge.moves[:_MOST_ON_AN_EDGE]), 20, 20),
    )
    return _room_for(
        label + " (1/2)" * (here.to_move in (CHANCE, SIMULTANEOUS)) + "\nP1 +1" * any(edge.reward)
    )


def _room_for(text: str) -> tuple[int, int]:
    return round(text_width(text, _EDGE_SIZE)) + 4, _SMALL_LINE * len(text.split("\n")) + 1


def _answer_width(names: Sequence[str]) -> int:
    return _ANSWER_WIDTH + _CHARACTER * min(max(map(len, names)), _SHORT_STATE)


def _mover(here: Solution, annotator: Annotator) -> str:
    if not isinstance(here.to_move, int) or annotator.relative or here.players == 1:
        return ""
    return f"{annotator.names[here.to_move]} to move"


def edge_label(edge: BoxEdge, annotator: Annotator, *, stressed: bool) -> str:
    """It lies on its edge, so it has a white ground. Its room allows for bold type."""
    text = _edge_text(edge, annotator)
    ground = table([[cell(bold(escaped(text)) if stressed else escaped(text))]], bgcolor="white")
    width, height = _room_for(text)
    return table([[cell(table([[cell(), cell(ground), cell()]]), width=width, height=height)]])


def _edge_text(edge: BoxEdge, annotator: Annotator) -> str:
    """The moves, each with its chance if the move is random, and what they score."""
    here, lines = edge.source.solution, []
    mixed = _is_mixed(here)
    moves = edge.moves[:_MOST_ON_AN_EDGE]
    for chance, group in groupby(moves, lambda move: chance_label(here, move) if mixed else ""):
        labels = [wrapped(move.label) for move in group]
        names = separator_for(labels).join(labels)
        each = " each" * (len(labels) > 1)
        text = wrapped(names, 20, 20) if len(labels) > 1 else names
        lines.append(f"{text} ({chance}{each})" if chance else text)
    if len(edge.moves) > len(moves):
        lines.append(f"and {len(edge.moves) - len(moves):,} more")
    if any(edge.reward):
        lines.append(_points(edge, annotator))
    return "\n".join(lines)


def shows_probability(edge: BoxEdge) -> bool:
    here = edge.source.solution
    return _is_mixed(here) and any(chance_label(here, move) for move in edge.moves)


def _is_mixed(here: Solution) -> bool:
    """Whether the move played here is random."""
    if here.to_move in (CHANCE, SIMULTANEOUS):
        return True
    return any(len(mix) > 1 for mix in here.strategies or ())


def _is_leaf(node: BoxNode) -> bool:
    """Whether the picture stops here, so that detail would only crowd it."""
    return bool(node.depth and node.hidden)


def _state(text: str) -> str:
    text = text.strip("\n")
    if "\n" in text:
        return board(text)
    if len(text) > _SHORT_STATE:
        return cell(font(bold(escaped(wrapped(text))), size=11))
    return cell(bold(escaped(text))) if text.strip() else ""


def _small(text: str, **room: int) -> str:
    return cell(font(escaped(text), size=_SMALL), **room)


def chance_label(here: Solution, move: MoveValue) -> str:
    if isinstance(move.probability, Fraction) and here.to_move == CHANCE:
        return short_figure(move.probability, longest=60)
    if move.probability is not None:
        return short_figure(move.probability) if move.probability or here.to_move == SIMULTANEOUS else ""
    stage = stage_of(here)
    return str(stage.probabilities[stage.moves.index(move_of(here, move))]) if stage.probabilities else ""


def _points(edge: BoxEdge, annotator: Annotator) -> str:
    points = annotator.in_order(edge.source.solution, edge.reward)
    scores = [
        f"{name + ' ' if annotator.players > 1 else ''}{'+' * (each > 0)}{short_figure(each)}"
        for name, each in zip(annotator.names, points, strict=True)
        if each
    ]
    return wrapped(", ".join(scores))


def _mixes(strategies: Strategies, annotator: Annotator) -> Iterator[str]:
    for name, mix in islice(zip(annotator.names, strategies, strict=False), LARGEST_TABLE):
        moves = mix if len(mix) == 1 else (f"{label} ({short_figure(p)})" for label, p in mix.items())
        yield f"{name}: {joined(moves)}"


def _equilibria(here: Solution, annotator: Annotator) -> Iterator[str]:
    found = here.equilibria or ()
    for each in found[:_MOST_EQUILIBRIA]:
        yield f"{'; '.join(_mixes(each.strategies, annotator))} → {annotator.figures(each.value)}"
    if len(found) > _MOST_EQUILIBRIA:
        yield f"and {len(found) - _MOST_EQUILIBRIA:,} more"


def _payoff_table(here: Solution, annotator: Annotator) -> str:
    """A row for each move of the first seat, and a column for each of the second's."""
    assert here.options and here.moves
    rows, columns = here.options

    def heading(seat: int, label: str) -> str:
        chance = f" ({short_figure(here.strategies[seat].get(label, 0))})" if here.strategies else ""
        return cell(
            font(
                bold(escaped(wrapped(label))) + (chance and escaped(chance).replace("&#160;", " ")), size=11
            ),
            width=round(text_width(f"{wrapped(label)} (1/2)", 11)) + 8,
        )

    def payoffs(move: MoveValue) -> str:
        known = ending_payoffs(here.after(move)) if is_unsolved(here) else move.value
        text = escaped(annotator.figures(known) if known else "?")
        played = move.probability != 0
        return cell(
            font(text, size=11, colour=None if played else FAINT_INK),
            border=1,
            width=_CELL_WIDTH,
            bgcolor="#ffffff" if played else "#e4e4e4",
        )

    corner = cell(font(escaped(f"{annotator.names[0]} \\ {annotator.names[1]}"), size=_SMALL))
    body = (here.moves[start : start + len(columns)] for start in range(0, len(here.moves), len(columns)))
    return table(
        [
            [corner, *(heading(1, label) for label in columns)],
            *([heading(0, label), *map(payoffs, moves)] for label, moves in zip(rows, body, strict=True)),
        ],
        cellpadding=4,
        color="#888888",
    )
