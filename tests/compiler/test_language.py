"""Machine code gives what CPython gives, or else hands the state back."""

import pytest
from compiler.harness import HandedBack, module_of, picture, run_both, states_for
from compiler.programs import LOCALS, RULES, filled, indented, program, programs
from hypothesis import given, settings

from gamesolve.compiler.refusal import NotCompilable


def agreements(source, states=60):
    """The results that machine code gave, which are all CPython's, and why it handed the others back."""
    module = module_of(source)
    answered, reasons = [], set()
    for state, found, expected in run_both(module.run, states_for(module, states)):
        if isinstance(found, HandedBack):
            reasons.add(found)
        else:
            assert picture(found) == picture(expected), (source.partition("def run")[2], state)
            answered.append(found)
    return answered, reasons


@settings(max_examples=settings().max_examples // 3)
@given(programs())
def test_random_programs_mean_what_they_mean_in_python(source):
    try:
        agreements(source)
    except NotCompilable as refusal:
        assert "outlives the call" in str(refusal) or "nested ever more" in str(refusal), source


def shown(kind, text):
    return (
        text
        if kind == "statement"
        else f"z = list({text})"
        if kind in ("iterator", "items", "rows")
        else f"z = {text}"
    )


@pytest.mark.parametrize("kind", RULES)
def test_every_form_of_the_language_is_compiled(kind):
    """One function has a branch for each rule, so that one compilation serves a dozen."""
    statements = [shown(kind, filled(rule, None, 0)) for rule in RULES[kind]]
    for first in range(0, len(statements), 12):
        group = statements[first : first + 12]
        branches = [
            f"if len(f) + a % 2 * 6 == {number}:\n{indented(each)}    return {number}, {LOCALS}"
            for number, each in enumerate(group)
        ]
        answered, reasons = agreements(program([*branches, "return (None,)"]), 600)
        unanswered = set(range(len(group))) - {each[0] for each in answered if isinstance(each, tuple)}
        missing = [group[number] for number in unanswered if "list(h) + list(h)" not in group[number]]
        assert not missing, reasons
