"""An answer, with its working if that is asked for, as a file of text, Markdown or LaTeX."""

import os
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from textwrap import dedent

from gamesolve.errors import InputError
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.captions import game_title
from gamesolve.views.json_form import json_text
from gamesolve.views.output import answer_form, write_file
from gamesolve.views.working.document import (
    Block,
    Board,
    Passage,
    Piece,
    Tabular,
    Title,
    as_latex,
    as_markdown,
    as_text,
)
from gamesolve.views.working.maths import LONGEST_FORMULA, formula, number
from gamesolve.views.working.steps import working_of

_WRITERS = {"text": as_text, "markdown": as_markdown, "latex": as_latex}
_FRACTION = re.compile(r"(?<![^\s(])(-?[1-9]\d{0,11}/[1-9]\d{0,11})(?=[.,;:)]?(?:\s|$))")
_SENTENCE = re.compile(r"(?!.*\S  ).*([a-z]{2}[,:]? \S.*|[a-z]{2}:)")


def working_text(solution: Solution, form: str = "text") -> str:
    if form not in _WRITERS:
        raise InputError(f"The form is {form!r}, not one of {', '.join(_WRITERS)}.")
    return _WRITERS[form](working_of(solution))


def write_answer(solution: Solution, path: str | os.PathLike[str], working: bool, answer: str = "") -> None:
    """`answer` is the solution's text, if reports have been added to that."""
    form, answer = answer_form(path), answer or str(solution)
    if form == "json":
        steps_as_text = working_text(solution) if working else None
        write_file(path, json_text(solution.to_dict() | {"working": steps_as_text}) + "\n")
        return
    steps = working_of(solution) if working else []
    if form == "text":
        write_file(path, "\n\n".join(filter(None, [answer, as_text(steps)])) + "\n")
    else:
        title = [Title(game_title(solution), 1), *[Title("Answer", 2)] * working]
        write_file(path, _WRITERS[form]([*title, *_blocks(answer, _formulas(solution)), *steps]))


def _formulas(solution: Solution) -> list[str]:
    """Those of a game whose chances are symbols, if they are short enough to set. The longest come first."""
    details = solution.details if solution.value is None else {}
    texts = [*(details.get("formulas") or ()), *(details.get("value_formulas") or ())]
    texts += (details.get(f"{name}_formula") for name in ("tie", "endless", "expected_moves"))
    return sorted(
        {each for each in texts if each and 1 < len(each) <= LONGEST_FORMULA}, key=len, reverse=True
    )


def _blocks(answer: str, formulas: Sequence[str]) -> Iterator[Block]:
    """Games and reports word their own text, so its tables are known only by how they line up."""
    for is_prose, run in groupby(answer.split("\n"), key=_is_prose):
        if is_prose:
            yield from (
                Passage(_pieces(line.strip(), formulas), line[0] == " ") for line in run if line.strip()
            )
        else:
            yield _lined_up(dedent("\n".join(run)).split("\n"))


def _is_prose(line: str) -> bool:
    if line.startswith(" "):
        return _SENTENCE.fullmatch(line.strip()) is not None
    return not re.search(r"\S   *\S", line)


def _pieces(sentence: str, formulas: Sequence[str]) -> list[Piece]:
    for text in formulas:
        if found := re.search(rf"(?<= ){re.escape(text)}(?=\.$| [a-z]{{2}})", sentence):
            return [sentence[: found.start()], formula(text), sentence[found.end() :]]
    parts = _FRACTION.split(sentence)
    # A fraction that is not in lowest terms is a count or a name, and stays as it was written.
    return [
        number(Fraction(part)) if place % 2 and str(Fraction(part)) == part else part
        for place, part in enumerate(parts)
    ]


def _lined_up(lines: Sequence[str]) -> Block:
    width = max(map(len, lines))
    inked = "".join("x" if any(line[at : at + 1].strip() for line in lines) else " " for at in range(width))
    spans = [found.span() for found in re.finditer(r"x+(?: x+)*", inked)]
    if len(spans) < 2:
        return Board(lines)
    rows = [[line[start:stop].strip() for start, stop in spans] for line in lines]
    return Tabular(rows, has_header=not rows[0][0])
