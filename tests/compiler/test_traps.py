"""Places where a plausible model of Python is wrong. Each must be compiled exactly, or be handed back."""

import sys
from pathlib import Path

import pytest
from compiler.harness import HandedBack, module_of, picture, run_both

from gamesolve.compiler.refusal import NotCompilable

IMPORTS, *SECTIONS = Path(__file__).with_name("traps.txt").read_text("utf-8").split("\n## ")
TRAPS = dict(section.split("\n", 1) for section in SECTIONS)


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_is_compiled_exactly_or_not_at_all(name):
    _, _, version = name.partition(", since 3.")
    if version and sys.version_info < (3, int(version[:2])):
        pytest.skip("this Python lacks it")
    module, compared = module_of(IMPORTS + TRAPS[name]), 0
    try:
        results = list(run_both(module.run, getattr(module, "STATES", range(12))))
    except NotCompilable:
        results = []
    for state, found, expected in results:
        module.run(state)  # a trap that fails in Python would show nothing
        if not isinstance(found, HandedBack):
            assert picture(found) == picture(expected), state
            compared += 1
    assert bool(compared) == name.endswith("(compiles)")
