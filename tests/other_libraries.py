"""The libraries of games that gamesolve can solve, which the tests may lack."""

import os
from importlib import import_module
from importlib.util import find_spec

import pytest


def need(module):
    if not find_spec(module):
        problem = f"There is no {module}. Run `uv run --group bridges pytest`."
        pytest.fail(problem) if os.environ.get("CI") else pytest.skip(problem)
    return import_module(module)
