"""Machine code gives what CPython gives, or else hands the state back."""

import re
from functools import cache
from statistics import mean

import pytest
from compiler.harness import HandedBack, module_of, picture, run_both, states_for
from compiler.programs import LOCALS, RULES, filled, indented, program, programs
from hypothesis import given, settings

from gamesolve.compiler.library import imitation
from gamesolve.compiler.refusal import NotCompilable


def agreements(source, states=60):
    """The results that machine code gave, which are all CPython's, and why it left sound states out."""
    module = module_of(source)
    answered, reasons = [], []
    for state, found, expected in run_both(module.run, states_for(module, states)):
        if not isinstance(found, HandedBack):
            assert picture(found) == picture(expected), (source.partition("    return step")[2], state)
            answered.append(found)
        elif not re.search("is raised|assertion fails", found):
            reasons.append(found)
    return answered, reasons


def test_random_programs_mean_what_they_mean_in_python():
    """Handing back is always right, so a compiler that did nothing else would pass but for the last line."""
    shares = []

    @settings(max_examples=settings().max_examples // 2)
    @given(programs())
    def compare(source):
        try:
            answered, reasons = agreements(source)
        except NotCompilable as refusal:
            assert re.search("outlives the call|nested ever more|equal values of different", str(refusal))
            shares.append(0)
        else:
            shares.extend([len(answered) / (len(answered) + len(reasons))] if answered or reasons else [])

    compare()
    assert mean(shares) > 0.5


def test_the_digest_that_python_is_tested_against_is_what_machine_code_gives(monkeypatch):
    monkeypatch.setattr("compiler.harness.FUEL", 10**8)
    ((_, found, _),) = run_both(lambda _state: imitation.trial(), [0])
    assert found == imitation.IMITATED_DIGEST


def test_a_python_that_differs_from_the_imitation_gets_its_sets_back(monkeypatch):
    source = program(["xs = list({a % 9, b % 50, 5})"])
    assert agreements(source)[0]
    monkeypatch.setattr(imitation, "IMITATED_DIGEST", 0)
    monkeypatch.setattr(
        imitation, "python_is_as_imitated", cache(imitation.python_is_as_imitated.__wrapped__)
    )
    answered, reasons = agreements(source)
    assert not answered and any("in a new way" in each for each in reasons)


def shown(kind, text):
    return (
        text
        if kind == "statement"
        else f"z = list({text})"
        if kind in ("iterator", "items", "rows")
        else f"z = ({text})(3)"
        if kind == "function"
        else f"z = {text}"
    )


@pytest.mark.parametrize("kind", [kind for kind in RULES if kind != "edge"])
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
        assert not missing, set(reasons)
