"""A game's rules in words: its docstring, and the options that depart from it."""

import inspect
import re

from gamesolve.results.solution import Solution
from gamesolve.rules.parameters import parameters_of
from gamesolve.rules.source import is_authors
from gamesolve.views.json_form import plain
from gamesolve.views.words import capitalised

_LONGEST_VALUE = 60
_SET_BY_HAND = re.compile(r"^(\s|[-*] |\d+[.)] )|\S {2,}\S", re.MULTILINE)


def rules_paragraphs(solution: Solution) -> list[str]:
    """A paragraph keeps its line breaks only if it is a list or a drawing."""
    kind = type(solution.rules)
    written = inspect.cleandoc(kind.__doc__ or "") if is_authors(kind) else ""
    # A dataclass with no docstring is given its signature for one.
    if written.startswith(f"{kind.__name__}(") or written == kind.__name__:
        written = ""
    paragraphs = [
        each if _SET_BY_HAND.search(each.replace(".  ", ". ")) else " ".join(each.split())
        for each in re.split(r"\n\s*\n", written)
        if each
    ]
    if paragraphs and (changes := _changed_options(solution)):
        paragraphs += ["In this version of the game:", *changes]
    return paragraphs


def _changed_options(solution: Solution) -> list[str]:
    """The docstring tells of the usual game, which an option such as misere may turn on its head."""
    known, changes = parameters_of(type(solution.rules)), []
    for field, value in solution.parameters.items():
        parameter, form = known.get(field), plain(value)
        if parameter is None or form is None or form == plain(parameter.default):
            continue
        name = capitalised(field.strip("_").replace("_", " "))
        text = ", ".join(map(str, form)) if isinstance(form, list) else str(form)
        if isinstance(form, bool):
            changes.append(f"{name}. {parameter.help}".strip() if form else f"{name}: off.")
        elif len(text) <= _LONGEST_VALUE and " at 0x" not in text:
            # The rest of the help is on how to type the option.
            meaning = re.split(r"[.:](?:\s|$)|, such as|, as in", parameter.help)[0]
            changes.append(f"{name}: {text}." + f" ({meaning}.)" * bool(meaning))
    return changes
